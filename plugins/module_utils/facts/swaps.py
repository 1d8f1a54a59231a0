"""Reads swap files, from /proc/swaps and from fstab."""

import os
import re

from .files import read, read_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Dict, Set

    from ...plugin_utils.model.facts import SwapFile

_PAGE = 4096


def swap_files(root):
    # type: (str) -> Dict[str, SwapFile]
    """Return by path the swap files that are in use or in fstab. Partitions are left out."""
    active, listed = active_swaps(root), swaps_in_fstab(read(root, "etc/fstab"))
    found = {}  # type: Dict[str, SwapFile]
    for path in sorted(active | listed):
        file = os.path.join(root, path[1:])
        if path.startswith("/") and os.path.isfile(file):
            found[path] = {
                "size": os.path.getsize(file) // 2**20,
                "active": os.path.realpath(path) in active,
                "private": is_private(file),
                "in_fstab": path in listed,
            }
    return found


def active_swaps(root):
    # type: (str) -> Set[str]
    """Return the real paths of the swaps that are in use."""
    return {unescaped(line.split()[0]) for line in read(root, "proc/swaps").splitlines()[1:]}


def swaps_in_fstab(fstab):
    # type: (str) -> Set[str]
    """Return the swaps that the text of an fstab turns on at boot."""
    rows = (line.split() for line in fstab.splitlines())
    return {unescaped(row[0]) for row in rows if row[2:3] == ["swap"] and "noauto" not in "".join(row[3:4])}


def is_private(path):
    # type: (str) -> bool
    """Tell whether a file is root's, with no rights beyond 0600."""
    status = os.stat(path)
    return status.st_uid == 0 and not status.st_mode & 0o177


def what_is_at(path):
    # type: (str) -> str
    """Return "absent", "swap" for a swap file, or "other"."""
    if not os.path.lexists(path):
        return "absent"
    is_plain_file = os.path.isfile(path) and not os.path.islink(path)
    return "swap" if is_plain_file and (read_bytes(path, _PAGE) or b"").endswith(b"SWAPSPACE2") else "other"


def unescaped(field):
    # type: (str) -> str
    """Undo the octal escapes with which fstab and /proc/swaps write blanks in a path."""
    return re.sub(r"\\([0-7]{3})", lambda match: chr(int(match.group(1), 8)), field)
