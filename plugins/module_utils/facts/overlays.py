"""Reads a user's overlays, and tells which of them need rebuilding."""

import os

from .files import find, read, read_json
from .places import BUILT_ON, HELD, LAUNCHER, OVERLAY_RECORD, PROVIDED, overlay_path
from .python_packages import name_and_version

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Dict, List, Optional

    from ...plugin_utils.model.stack import Overlay


def overlays_in(home):
    # type: (str) -> Dict[str, Overlay]
    names = (os.path.basename(folder) for folder in find(home, "overlays/*"))
    found = {name: read_overlay(home, name) for name in names}
    return {name: overlay for name, overlay in found.items() if overlay}


def read_overlay(home, name):
    # type: (str, str) -> Optional[Overlay]
    folder = overlay_path(home, name)
    record = read_json(folder, OVERLAY_RECORD)
    if not record or not {"home", "stack", "python"} <= set(record):
        return None
    packages = dict(
        map(name_and_version, find(folder, "lib/python{}/site-packages/*-*.*-info".format(record["python"])))
    )
    base = os.path.join(record["home"], "stacks", record["stack"], "current")
    problem = "it was moved" if was_moved(folder, record) else _why_it_needs_rebuilding(folder, base, packages)
    stack = record["stack"] if os.path.exists(base) else "STACK"
    return {
        "stack": record["stack"],
        "home": record["home"],
        "packages": packages,
        "needs_rebuild": problem,
        "command": rebuild_command(stack, name),
    }


def was_moved(folder, record):
    # type: (str, Dict[str, Any]) -> bool
    return os.path.realpath(str(record.get("path", folder))) != os.path.realpath(folder)


def rebuild_command(stack, name):
    # type: (str, str) -> str
    return "dlstack overlay " + (stack if stack == name else "{} --name {}".format(stack, name))


def provided_by(generation):
    # type: (str) -> List[str]
    """Return the names of the packages that an overlay must take from the stack."""
    return [line.partition(";")[0] for line in read(generation, PROVIDED).splitlines()]


def _why_it_needs_rebuilding(folder, base, packages):
    # type: (str, str, Dict[str, str]) -> Optional[str]
    if not os.path.exists(base):
        return "its stack is gone"
    held, built_on = read(base, HELD).splitlines(), read(folder, BUILT_ON).splitlines()
    if not built_on or not all(os.path.exists(os.path.join(folder, name)) for name in (LAUNCHER, "bin/python")):
        return "it is damaged, or was not finished"
    gone = [line.lstrip("# ") for line in built_on if line not in held]
    if gone:
        return "it was made for {}, which its stack no longer has".format(gone[0])
    copies = [name for name in provided_by(base) if name in packages]
    return "its own {} hides the stack's".format(copies[0]) if copies else None
