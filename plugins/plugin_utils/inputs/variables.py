"""The names of the public variables. Ansible would pass over a misspelt one in silence."""

from __future__ import annotations

import difflib
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from ..model.errors import BadInput
from ..model.values import mapping
from ..userfiles.yaml_files import read_yaml

PREFIX = "dlstack_"
NAMES = (
    *("specs", "stacks", "name", "with", "requirements", "from", "source", "skip_stacks", "stack_names"),
    *("profile", "gpu", "os", "driver", "catalog", "force", "upgrade", "notebook_python"),
    *("system", "system_only", "system_source", "system_upgrade", "files", "nvidia_url", "archive_url"),
    *("home", "cache", "verify", "require_gpu", "accept_eula", "reboot", "keep_previous"),
    *("lock", "locked", "bundle", "hosts", "one_host", "serial", "python"),
)
_NEARLY = 0.82
_OF_THE_ENVIRONMENT = ("DLSTACK_HOME", "DLSTACK_CACHE", "DLSTACK_CATALOG")
_ROLES = Path(__file__).parents[3] / "roles"


def reject_misspelt(variables: Iterable[str]) -> None:
    """A name that is like none of ours is the user's own."""
    names = list(variables)
    for typed in names:
        if typed.startswith(PREFIX):
            rest = typed.removeprefix(PREFIX)
            close = [] if rest in NAMES else difflib.get_close_matches(rest.lower(), NAMES, 1, _NEARLY)
        else:
            start, _, rest = _plain(typed).partition("_")
            close = [rest] * (rest in NAMES and _is_slip(f"{start}_", PREFIX))
            close = [name for name in close if PREFIX + name not in names and typed not in _OF_THE_ENVIRONMENT]
        if close:
            raise BadInput(f"There is no variable {typed}. Did you mean {PREFIX}{close[0]}?")


def reject_misspelt_settings(names: Iterable[str], value_of: Callable[[str], Any], roles: Iterable[str]) -> None:
    """A play may well have a `swap_stat` or `pytorch_versions` of its own, so only one slip counts, in a name whose
    value would do for the role, and only while the role's variable is not set."""
    defaults = {name: default for role in roles for name, default in defaults_of(role).items()}
    for typed in (name for name in names if name not in defaults):
        for meant, default in defaults.items():
            # One letter from a short word is another word: gce_vm_ip.
            is_near = _is_slip(typed, meant) if len(meant.rpartition("_")[2]) > 3 else _plain(typed) == meant
            if is_near and _is_default(value_of(meant), default):
                value = value_of(typed)
                if not isinstance(value, Mapping) and not (isinstance(value, list) and isinstance(default, str)):
                    raise BadInput(f"There is no variable {typed}. Did you mean {meant}?")


@cache
def defaults_of(role: str) -> dict[str, Any]:
    path = _ROLES / role / "defaults/main.yml"
    return mapping(read_yaml(path), str(path)) if path.exists() else {}


def _is_default(value: Any, default: Any) -> bool:
    return value is None or str(value).lower() == str(default)


def _plain(name: str) -> str:
    return name.lower().replace("-", "_").replace(".", "_")


def _is_slip(typed: str, meant: str) -> bool:
    """Whether they differ only in case and hyphens, and in one letter more, less or other, or two that are swapped."""
    typed = _plain(typed)
    same = next((at for at, letter in enumerate(meant) if typed[at : at + 1] != letter), len(meant))
    ours, theirs = typed[same:], meant[same:]
    return theirs in (ours[1:], ours[:2][::-1] + ours[2:]) or theirs[1:] in (ours, ours[1:])
