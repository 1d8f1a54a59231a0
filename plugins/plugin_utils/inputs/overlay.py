"""Parses the request for an overlay."""

from __future__ import annotations

from typing import Any, NamedTuple

from packaging.utils import canonicalize_name

from ..model.errors import BadInput, listed
from ..model.values import text, texts
from .requirements import as_requirement, likely_name, parse_requirement
from .stacks import stack_name


class AskedOverlay(NamedTuple):
    stack: str
    name: str
    add: tuple[str, ...]  # requirements
    drop: tuple[str, ...]  # packages' names


def parse_overlay(stack: Any, name: Any, add: Any, drop: Any) -> AskedOverlay:
    """Without a name, the overlay has its stack's."""
    if not stack:
        raise BadInput("Name the overlay's stack, in overlay_stack.")
    base = stack_name(text(stack, "overlay_stack"))
    lines = tuple(map(_requirement, texts(add, "overlay_with")))
    names = tuple(map(_package_name, texts(drop, "overlay_without")))
    if both := [name for name in names if name in map(likely_name, lines)]:
        raise BadInput(f"{listed(both)} cannot be both added and left out.")
    return AskedOverlay(base, stack_name(text(name or base, "overlay_name")), lines, names)


def _requirement(typed: str) -> str:
    line = parse_requirement(typed)
    if " --hash=" in line:
        raise BadInput(f"pip takes the hash in {typed!r} only from a file. In the overlay, run: pip install -r FILE")
    return line


def _package_name(typed: str) -> str:
    wanted = as_requirement(typed)
    if not wanted or wanted.name != canonicalize_name(typed):
        raise BadInput(f"{typed!r} is not a package's name. Give only the name, without a version.")
    return wanted.name
