"""Reads the stacks in a home, and their Jupyter kernels."""

import os

from .files import find, read, read_json
from .places import KERNEL_NOTE, LAUNCHER, RECORD, SHARED_KERNELS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Dict, List, Optional

    from ...plugin_utils.model.stack import StackRecord


def stack_records(home):
    # type: (str) -> Dict[str, Optional[StackRecord]]
    """Return by name the record of each stack; None where it is lost or unreadable."""
    return {os.path.basename(os.path.dirname(link)): read_json(link, RECORD) for link in find(home, "stacks/*/current")}


def slim_records(home):
    # type: (str) -> Dict[str, Optional[StackRecord]]
    """Return the records without their lists of files. No plan reads those, and no two hosts share one."""
    records = stack_records(home)
    for record in filter(None, records.values()):
        record.pop("inventory", None)  # type: ignore[typeddict-item]
    return records


def jupyter_kernels_folder(shared=False):
    # type: (bool) -> str
    """Return the folder in which Jupyter looks for this user's kernels or, if `shared`, for every user's."""
    if shared:
        return SHARED_KERNELS
    data_home = os.environ.get("XDG_DATA_HOME") or "~/.local/share"
    return os.path.join(os.path.expanduser(os.environ.get("JUPYTER_DATA_DIR") or data_home + "/jupyter"), "kernels")


def kernel_program(folder):
    # type: (str) -> Optional[str]
    """Return the program that a Jupyter kernel's folder starts, or None if it holds no such entry."""
    argv = (read_json(folder, "kernel.json") or {}).get("argv")
    return argv[0] if isinstance(argv, list) and argv and isinstance(argv[0], str) else None


def is_whole_kernel(folder):
    # type: (str) -> bool
    """Tell whether Jupyter could start the kernel. Users may add to its command."""
    return bool(kernel_program(folder)) and "{connection_file}" in str(read_json(folder, "kernel.json")["argv"])


def stacks_with_kernels(shared=False):
    # type: (bool) -> List[str]
    """Return the paths of the stacks that a Jupyter kernel starts."""
    programs = map(kernel_program, filter(is_whole_kernel, find(jupyter_kernels_folder(shared), "dlstack-*")))
    return [program.rpartition("/" + LAUNCHER)[0] for program in programs if program]


def stacks_with_lost_kernels(home, shared=False):
    # type: (str, bool) -> List[str]
    """Return the names of the stacks that this user had a Jupyter kernel for, and whose entry is gone or damaged."""
    kernels, served = jupyter_kernels_folder(shared), [os.path.realpath(path) for path in stacks_with_kernels(shared)]
    lost = []
    for link in find(home, "stacks/*/current"):
        folder = os.path.dirname(link)
        entry = os.path.join(kernels, "dlstack-" + os.path.basename(folder).lower())
        had_one = read(folder, KERNEL_NOTE) == kernels or (os.path.isdir(entry) and not is_whole_kernel(entry))
        if had_one and os.path.realpath(link) not in served:
            lost.append(os.path.basename(folder))
    return lost
