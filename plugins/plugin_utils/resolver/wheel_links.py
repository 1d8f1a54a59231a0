"""Tells from a link's file name which release it is a wheel of."""

from __future__ import annotations

import re
from urllib.parse import unquote, urlsplit

from packaging.utils import InvalidWheelFilename, parse_wheel_filename
from packaging.version import Version

from ..model.platform import Platform


def is_wheel_of(link: str, name: str, version: str, python: str, platform: Platform) -> bool:
    """Tell whether it is that release, of any variant, for the platform and the Python."""
    try:
        project, found, _, tags = parse_wheel_filename(_filename(link))
    except (InvalidWheelFilename, ValueError):
        return False
    interpreter = f"cp{python.replace('.', '')}"
    fits = any(
        re.search(platform.wheel_pattern, tag.platform)
        and (
            tag.abi in (interpreter, f"{interpreter}m", "abi3") or (tag.abi == "none" and tag.interpreter[:3] == "py3")
        )
        for tag in tags
    )
    return fits and project == name and version in (found.base_version, found.public)


def version_in(link: str) -> Version:
    return Version(_filename(link).split("-")[1])


def _filename(link: str) -> str:
    return unquote(urlsplit(link).path.rpartition("/")[2])
