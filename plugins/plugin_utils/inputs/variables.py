"""The names of the public variables. Ansible would pass over a misspelt one in silence."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from ..catalog.load import load_catalog
from ..catalog.shipped import read_shipped
from ..model.errors import BadInput
from ..model.layer_kinds import LAYER_KINDS

PREFIX = "dlstack_"
NAMES = (
    *("specs", "stacks", "name", "with", "requirements", "from", "source", "skip_stacks", "stack_names"),
    *("as_of", "port", "import", "smoke", "conda", "without", "add", "drop"),
    *("profile", "gpu", "os", "driver", "catalog", "force", "upgrade", "notebook_python"),
    *("system", "system_only", "system_source", "system_upgrade", "files", "nvidia_url", "archive_url"),
    *("adopt", "desktop", "wait", "shared", "burn", "metrics"),
    *("home", "cache", "verify", "require_gpu", "accept_eula", "reboot", "keep_previous"),
    *("check_timeout", "force_remove", "discard_files"),
    *("lock", "locked", "bundle", "hosts", "one_host", "serial", "output", "format"),
    *("python", "log", "repair"),
)
_NEARLY = 0.82
_OF_THE_ENVIRONMENT = ("DLSTACK_HOME", "DLSTACK_CACHE", "DLSTACK_CATALOG")
_ROLES = Path(__file__).parents[3] / "roles"


def check_names(variables: Iterable[str]) -> list[str]:
    """Refuse a misspelt name that is plainly meant for dlstack. Return a warning for each that may be a stranger's."""
    names, warnings = list(variables), []
    for typed in names:
        start, _, rest = _plain(typed).partition("_")
        if typed.startswith(PREFIX):
            close = [] if typed.removeprefix(PREFIX) in NAMES else _nearly(rest)
            if close:
                raise BadInput(f"There is no variable {typed}. Did you mean {PREFIX}{close[0]}?")
        elif rest in NAMES and PREFIX + rest not in names and typed not in _OF_THE_ENVIRONMENT:
            if f"{start}_" == PREFIX:
                raise BadInput(f"There is no variable {typed}. Did you mean {PREFIX}{rest}?")
            if _is_slip(f"{start}_", PREFIX):
                warnings.append(_unused(typed, PREFIX + rest))
    return warnings


def near_misses(variables: Mapping[str, Any], roles: Iterable[str]) -> list[str]:
    """Return a warning for each name that is one slip from a variable of these roles.

    A play may well have a `swap_stat` or `pytorch_versions` of its own, so the value must be one that would do for
    the role, and the role's variable must not be set.
    """
    defaults = {name: default for role in roles for name, default in defaults_of(role).items()}
    warnings = []
    for typed in (name for name in variables if name not in defaults):
        for meant, default in defaults.items():
            if _is_near(typed, meant) and _is_default(variables.get(meant), default):
                value = variables[typed]
                if not isinstance(value, Mapping) and not (isinstance(value, list) and isinstance(default, str)):
                    warnings.append(_unused(typed, meant))
    return warnings


def planned_roles() -> list[str]:
    """Return the roles whose variables are part of a request."""
    frameworks = [framework.role for framework in load_catalog().frameworks.values() if framework.role]
    return [*(kind.role for kind in LAYER_KINDS.values()), *frameworks]


@cache
def defaults_of(role: str) -> dict[str, Any]:
    path = _ROLES / role / "defaults/main.yml"
    return dict(read_shipped(path)) if path.exists() else {}


def _nearly(name: str) -> list[str]:
    import difflib  # Every command loads this module, and few meet a slip.

    return difflib.get_close_matches(name, NAMES, 1, _NEARLY)


def _unused(typed: str, meant: str) -> str:
    return f"dlstack does not use the variable {typed}. Did you mean {meant}?"


def _is_near(typed: str, meant: str) -> bool:
    if abs(len(typed) - len(meant)) > 1:
        return False
    # One letter from a short word is another word: gce_vm_ip.
    return _is_slip(typed, meant) if len(meant.rpartition("_")[2]) > 3 else _plain(typed) == meant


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
