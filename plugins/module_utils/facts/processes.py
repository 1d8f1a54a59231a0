"""Reads which processes use the GPUs, and whether Fabric Manager runs."""

import contextlib
import os
import re
from fnmatch import fnmatchcase

from .commands import output
from .files import find, read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import List, Set, Tuple

    from ...plugin_utils.model.facts import GpuUsers, KnownGpuUsers

# The kernel keeps 15 characters of a process's name.
_FABRIC_MANAGER = "nv-fabricmanage"
_DRIVER_DAEMONS = ("nvidia-persiste", _FABRIC_MANAGER)


def gpu_users(known, proc="/proc"):
    # type: (KnownGpuUsers, str) -> GpuUsers
    """Sort the processes that have a GPU open, but for the daemons that stop and start with the driver."""
    holders = _holders(proc)
    has_display = any(_is_among(name, known["display_servers"]) for _, name, _ in holders)
    users = {"jobs": [], "residents": [], "services": []}  # type: GpuUsers
    for process, name, devices in holders:
        title = "{} (process {})".format(name, os.path.basename(process))
        service, is_daemon = _service_of(process), _is_among(name, known["daemons"])
        is_listed = any(fnmatchcase(service, pattern) for pattern in known["services"])
        # OpenGL and Vulkan open the first of these, and CUDA the second.
        only_draws = "/dev/nvidia-modeset" in devices and "/dev/nvidia-uvm" not in devices
        if service and (is_listed or (is_daemon and _is_main_process(process, service))):
            users["services"] = sorted({service, *users["services"]})
        elif is_daemon or _is_among(name, known["display_servers"]) or (has_display and only_draws):
            users["residents"].append(title)
        else:
            users["jobs"].append(title)
    return users


def _holders(proc):
    # type: (str) -> List[Tuple[str, str, Set[str]]]
    """Return the folder and name of each process that has a device of NVIDIA's open, and those devices."""
    found = []
    for process in find(proc, "[0-9]*"):
        devices = set()
        for link in find(process, "fd/*"):
            # The file may just have been closed.
            with contextlib.suppress(OSError):
                devices.add(os.readlink(link))
        name, devices = read(process, "comm"), {path for path in devices if path.startswith("/dev/nvidia")}
        if devices and name and name not in _DRIVER_DAEMONS:
            found.append((process, name, devices))
    return found


def _is_among(name, names):
    # type: (str, List[str]) -> bool
    return any(name == whole[:15] for whole in names)


def _service_of(process):
    # type: (str) -> str
    """Return the name of the system service that a process belongs to, or ""."""
    match = re.search(r"/system\.slice/(?:[^/\n]+\.slice/)*([^/\n]+)\.service", read(process, "cgroup"))
    return match.group(1) if match else ""


def _is_main_process(process, service):
    # type: (str, str) -> bool
    """A daemon that cron or rc.local started is in their service, and would not come back with it."""
    return output("systemctl", "show", "--property=MainPID", service) == "MainPID=" + os.path.basename(process)


def fabric_manager_runs(root):
    # type: (str) -> bool
    if any(read(path) == _FABRIC_MANAGER for path in find(root, "proc/[0-9]*/comm")):
        return True
    # Without D-Bus, systemctl answers only root.
    if any("/nvidia-fabricmanager.service" in read(path) for path in find(root, "proc/[0-9]*/cgroup")):
        return True
    # systemd knows even where /proc hides other users' processes.
    return output("systemctl", "is-active", "nvidia-fabricmanager") == "active"
