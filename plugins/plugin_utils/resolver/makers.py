"""Finds the wheel that a companion's makers have built for one framework, CUDA and Python."""

from __future__ import annotations

from urllib.parse import quote

from ..model.stack import Pin
from .pages import UNREADABLE, is_there, links_on
from .tools import ControllerTools
from .wheel_links import is_wheel_of


def makers_wheel(name: str, pin: Pin, python: str, tools: ControllerTools) -> str | None:
    """Return its address, or None if they have none or their site does not answer."""
    place = pin.get("makers")
    found: str | None = (
        tools.once([name, pin, python], lambda: _find(name, pin, python, place, tools)) if place else None
    )
    return found


def _find(name: str, pin: Pin, python: str, place: str, tools: ControllerTools) -> str | None:
    if place.endswith(".whl"):
        links = [place] if is_there(_quoted(place), tools) else []
    else:
        try:
            links = links_on(place, tools)
        except UNREADABLE:
            return None
    matches = (link for link in links if is_wheel_of(link, name, pin["version"], python, tools.platform))
    return next(map(_quoted, matches), None)


def _quoted(link: str) -> str:
    """A bare + would be read as a space by the site's storage."""
    return quote(link, safe=":/#=%?&@")
