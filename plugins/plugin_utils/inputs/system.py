"""Where system layers are to come from: sources, mirrors and the user's own downloads."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from ..model.errors import BadInput, did_you_mean, listed
from ..model.layer_kinds import LAYER_KINDS
from ..model.values import text, texts, user_path
from .specs import parse_system_spec

SYSTEM_SOURCES = ("auto", "nvidia", "distribution", "runfile", "local-deb", "tarball", "files")


def system_sources(value: Any, layers: Sequence[str]) -> tuple[tuple[str, str], ...]:
    """Read LAYER=SOURCE, or SOURCE alone, which stands for every layer that is not named."""
    general, named = {}, {}
    for item in texts(value, "dlstack_system_source"):
        layer, _, source = (part.strip() for part in item.lower().rpartition("="))
        if source not in SYSTEM_SOURCES:
            hint = did_you_mean(source, SYSTEM_SOURCES) or f" The sources are {listed(SYSTEM_SOURCES)}."
            raise BadInput(f"{source!r} is not a source of system layers.{hint}")
        if layer:
            named[parse_system_spec(layer.rstrip("=")).name] = source
        else:
            general = dict.fromkeys(layers, source)
    return tuple(row for row in {**general, **named}.items() if row[0] in layers and LAYER_KINDS[row[0]].sources)


def files_in(value: Any) -> tuple[str | None, tuple[str, ...]]:
    """Return the folder of the user's own downloads, and the names in it."""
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
