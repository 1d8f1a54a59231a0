"""Holds a generation for a job, and tells whether its launcher would start its own Python.

`dlstack exec` runs this before anything else is loaded. Importing `re`, `json`, `pathlib` or `typing` would each take
as long as the job's Python takes to start.
"""

import fcntl
import os

from ..facts.places import ACTIVATE, LAUNCHER, RECORD, find_stack, lock_path

_PREFIX = "\nexport DLSTACK_PREFIX="
_UNPROVEN = '"proven": false'
_HIGH_DESCRIPTOR = 211


def enter_if_sound(name: str) -> "str | None":
    """Hold a stack and return its launcher, unless there is anything to say about it."""
    current = find_stack(name) if name[:1].isalnum() and "/" not in name else None
    if not current:
        return None
    if not os.path.islink(current):
        # An overlay's launcher holds its stack, and says itself when it needs rebuilding.
        launcher = os.path.join(current, LAUNCHER)
        return launcher if os.access(launcher, os.X_OK) else None
    generation = os.path.join(os.path.dirname(current), os.readlink(current))
    hold_for_good(generation)
    is_sound = not why_it_cannot_start(generation) and _UNPROVEN not in _text(generation, RECORD)
    return os.path.join(generation, LAUNCHER) if is_sound else None


def hold_for_good(generation: "str | os.PathLike[str]") -> None:
    """Hold the generation for this process, and for all that follow from it."""
    try:
        descriptor = os.open(lock_path(os.fspath(generation)), os.O_RDONLY | os.O_CREAT, 0o666)
        fcntl.flock(descriptor, fcntl.LOCK_SH)
        # The copy survives exec, and no script will take so high a number for a file of its own.
        fcntl.fcntl(descriptor, fcntl.F_DUPFD, _HIGH_DESCRIPTOR)
    except OSError:
        return  # A stack of somebody else's may have no lock that this user can take.


def why_it_cannot_start(generation: "str | os.PathLike[str]") -> "str | None":
    """Return the reason, or None. A launcher that the user has added to still starts."""
    launcher = _text(generation, LAUNCHER)
    prefix = _prefix_in(launcher)
    is_whole = launcher.startswith("#!") and "export PATH=" in launcher and 'exec "$@"' in launcher
    if not (prefix and is_whole and os.access(os.path.join(generation, LAUNCHER), os.X_OK)):
        return f"its launcher {LAUNCHER} is lost or damaged"
    if not (os.path.exists(prefix) and os.path.samefile(prefix, generation)):
        return f"it was moved or copied from {os.path.dirname(prefix)}, and its files still name that folder"
    if not all(os.access(os.path.join(generation, "bin", name), os.X_OK) for name in ("python", "python3")):
        return "its Python is gone"
    if not _prefix_in(_text(generation, ACTIVATE)):
        return f"{ACTIVATE} is lost or damaged"
    return None


def _prefix_in(script: str) -> "str | None":
    """A stack's path holds no quotes of its own."""
    path = script.partition(_PREFIX)[2].partition("\n")[0].strip("'")
    return path if path.startswith("/") else None


def _text(generation: "str | os.PathLike[str]", name: str) -> str:
    try:
        with open(os.path.join(generation, name), "rb") as file:
            return os.fsdecode(file.read())
    except OSError:
        return ""
