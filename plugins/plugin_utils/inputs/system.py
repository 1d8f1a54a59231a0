"""The parts of a request that concern system layers alone."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from ..model.errors import BadInput, did_you_mean, listed
from ..model.layer_kinds import LAYER_KINDS
from ..model.values import text, texts, user_path
from .specs import SYSTEM_NAMES, parse_spec
from .variables import defaults_of

ROLES = {name: kind.role for name, kind in LAYER_KINDS.items()}
SYSTEM_SOURCES = ("auto", "nvidia", "distribution", "runfile", "local-deb", "tarball", "files")


def system_sources(value: Any, layers: Sequence[str]) -> tuple[tuple[str, str], ...]:
    """From LAYER=SOURCE, or from SOURCE alone, which stands for every layer that is not named."""
    general, named = {}, {}
    for item in texts(value, "dlstack_system_source"):
        layer, _, source = (part.strip() for part in item.lower().rpartition("="))
        if source not in SYSTEM_SOURCES:
            hint = did_you_mean(source, SYSTEM_SOURCES) or f" The sources are {listed(SYSTEM_SOURCES)}."
            raise BadInput(f"{source!r} is not a source of system layers.{hint}")
        if layer:
            named[parse_spec(layer.rstrip("="), SYSTEM_NAMES).name] = source
        else:
            general = dict.fromkeys(layers, source)
    return tuple(row for row in {**general, **named}.items() if row[0] in layers and row[0] != "swap")


@cache
def role_variables() -> frozenset[str]:
    return frozenset(name for role in ROLES.values() for name in defaults_of(role))


def role_settings(variables: Mapping[str, Any]) -> dict[str, Any]:
    ours = (name for name in variables if not name.startswith("dlstack_") and name in role_variables())
    return {name: variables[name] for name in ours if variables[name] not in (None, "")}


def files_in(value: Any) -> tuple[str | None, tuple[str, ...]]:
    """The folder of the user's own downloads, and the names in it."""
    if not value:
        return None, ()
    folder = user_path(text(value, "dlstack_files")).absolute()
    try:
        return str(folder), tuple(sorted(path.name for path in folder.iterdir() if path.is_file()))
    except OSError as error:
        raise BadInput(f"--files needs a folder, and {folder} cannot be listed: {error.strerror}.") from None


def mirror(value: Any, where: str) -> str | None:
    if not value:
        return None
    url = text(value, where).rstrip("/")
    if not re.fullmatch(r"https?://[^\s@#]+", url):
        raise BadInput(f"{where} must be an http or https address, with no password in it.")
    return url
