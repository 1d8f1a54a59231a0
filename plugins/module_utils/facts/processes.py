"""Reads which processes use the GPUs, and whether Fabric Manager runs."""

import os

from .commands import output
from .files import find, read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import List

# The kernel keeps 15 characters of a process's name.
_FABRIC_MANAGER = "nv-fabricmanage"
_DRIVER_DAEMONS = ("nvidia-persiste", _FABRIC_MANAGER)


def gpu_jobs(proc="/proc"):
    # type: (str) -> List[str]
    """Return the processes that have a GPU open, without the daemons that stop and start with the driver."""
    jobs = []
    for process in find(proc, "[0-9]*"):
        name = read(process, "comm")
        opened = (os.path.realpath(link) for link in find(process, "fd/*"))
        try:
            if name not in _DRIVER_DAEMONS and any(path.startswith("/dev/nvidia") for path in opened):
                jobs.append("{} (process {})".format(name, os.path.basename(process)))
        except OSError:
            continue  # It has just ended.
    return jobs


def fabric_manager_runs(root):
    # type: (str) -> bool
    if any(read(path) == _FABRIC_MANAGER for path in find(root, "proc/[0-9]*/comm")):
        return True
    # Without D-Bus, systemctl answers only root.
    if any("/nvidia-fabricmanager.service" in read(path) for path in find(root, "proc/[0-9]*/cgroup")):
        return True
    # systemd knows even where /proc hides other users' processes.
    return output("systemctl", "is-active", "nvidia-fabricmanager") == "active"
