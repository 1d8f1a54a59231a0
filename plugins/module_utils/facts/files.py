"""Reads files that may be missing or forbidden."""

import glob
import json
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, List, Optional


def read(*parts):
    # type: (str) -> str
    """Return a file's text without the blanks around it, or "" if it cannot be read."""
    try:
        with open(os.path.join(*parts), encoding="utf-8", errors="replace") as file:
            return file.read().strip()
    except OSError:
        return ""


def read_bytes(path, size=-1):
    # type: (str, int) -> Optional[bytes]
    """Return a file's content, or None if it cannot be read."""
    try:
        with open(path, "rb") as file:
            return file.read(size)
    except OSError:
        return None


def read_json(*parts):
    # type: (str) -> Any
    """Return the JSON object in a file, or None if the file holds anything else or cannot be read."""
    try:
        content = json.loads(read(*parts))
    except ValueError:
        return None
    return content if isinstance(content, dict) else None


def exists(*parts):
    # type: (str) -> bool
    return os.path.exists(os.path.join(*parts))


def find(folder, *patterns):
    # type: (str, str) -> List[str]
    """Return the paths below a folder that match each glob pattern in turn."""
    return [path for pattern in patterns for path in sorted(glob.glob(os.path.join(glob.escape(folder), pattern)))]


def on_host(path, root):
    # type: (str, str) -> str
    """Return a path below `root` as the host itself names it."""
    return "/" + os.path.relpath(path, root)
