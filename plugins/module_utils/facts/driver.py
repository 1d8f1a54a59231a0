"""Reads the parts of an installed driver that only the doctor and the health check look at."""

import os
import re

from . import secure_boot
from .commands import output
from .files import exists, find, on_host, read
from .gpus import count_nvswitches
from .kernel_log import kernel_log
from .kernels import kernel_details
from .nvlink import has_nvlink5
from .processes import fabric_manager_runs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Dict, List, Optional

    from ...plugin_utils.model.host_details import DkmsSource, DriverDetails, DriverLibrary, FabricManager

_LIBRARY_FOLDERS = ("usr/lib/{machine}-linux-gnu", "usr/lib64", "usr/lib", "usr/lib64-nvidia", "usr/local/nvidia/lib64")
_NVLINK5_SWITCHES = 2  # on an HGX B200 or B300 board, where they cannot be counted


def driver_details(root, has_gpu):
    # type: (str, bool) -> DriverDetails
    enforced = secure_boot.is_enforced(root)
    nodes = find(root, "dev/nvidiactl", "dev/dxg")
    log, xids = kernel_log() if has_gpu else ("", [])
    return {
        "kernels": kernel_details(root),
        "dkms": dkms_sources(root),
        "libraries": libraries(root),
        "secure_boot": enforced,
        "untrusted_keys": secure_boot.untrusted_certificates(root) if enforced else [],
        "blacklisted_in": blacklisted_in(root),
        "fabric": fabric_manager(root),
        "reboot_for": packages_awaiting_reboot(root),
        "kernel_log": log,
        "xids": xids,
        "device_nodes": {on_host(path, root): os.access(path, os.R_OK | os.W_OK) for path in nodes},
    }


def dkms_sources(root):
    # type: (str) -> List[DkmsSource]
    """Return the drivers that are registered with DKMS, each with the first error of a build that failed."""
    found = []  # type: List[DkmsSource]
    # Older releases of `dkms status` want root, so this reads DKMS's tree.
    for source in find(root, "var/lib/dkms/nvidia*/[0-9][0-9][0-9].*/source"):
        folder = os.path.dirname(source)
        log = read(folder, "build/make.log")
        kernel = re.search(r"for kernel (\S+)", log)
        error = re.search(r"^.*(?:error:|ERROR:|\*\*\*).*$", log, re.MULTILINE)
        found.append(
            {
                "name": os.path.basename(os.path.dirname(folder)),
                "version": os.path.basename(folder),
                "failed_on": kernel.group(1) if kernel and error else "",
                "error": error.group(0)[:300] if error else "",
            }
        )
    return found


def libraries(root):
    # type: (str) -> Dict[str, DriverLibrary]
    """Return by name the driver's libraries that a program would load."""
    # The loader's cache marks 64-bit libraries with their architecture, and 32-bit ones with nothing.
    cached = re.findall(r"\(libc6,\w.* => (/.*)", output("ldconfig", "-p")) if root == "/" else []
    folders = [os.path.join(root, folder.format(machine=os.uname().machine)) for folder in _LIBRARY_FOLDERS]
    found = {}  # type: Dict[str, DriverLibrary]
    for name in ("libcuda.so.1", "libnvidia-ml.so.1"):
        places = [path for path in cached if os.path.basename(path) == name]
        places += [os.path.join(folder, name) for folder in folders]
        link = next(filter(os.path.exists, places), None)
        if link:
            path = os.path.realpath(link)
            found[name] = {"path": on_host(path, root), "version": library_version(path)}
    return found


def library_version(path):
    # type: (str) -> Optional[str]
    """Return the driver's version from a library's real name, such as libcuda.so.535.183.01."""
    match = re.search(r"\.so\.(\d{3}\.[\d.]+)$", path)
    return match.group(1) if match else None


def blacklisted_in(root):
    # type: (str) -> List[str]
    """Return the files of modprobe that forbid the module."""
    # `blacklist` does not stop a module that is asked for by name.
    ban = re.compile(r"^\s*(alias\s+nvidia\s+off|install\s+nvidia\s+\S*/(false|true))\s*$", re.MULTILINE)
    files = find(root, "etc/modprobe.d/*.conf", "lib/modprobe.d/*.conf")
    return [on_host(path, root) for path in files if ban.search(read(path))]


def fabric_manager(root):
    # type: (str) -> FabricManager
    switches = count_nvswitches(root) or (_NVLINK5_SWITCHES if has_nvlink5(root) else 0)
    program = os.path.join(root, "usr/bin/nv-fabricmanager")
    version = re.search(r"\d{3}\.\d+(\.\d+)?", output(program, "--version"))
    return {
        "switches": switches,
        "installed": os.path.exists(program),
        "version": version.group(0) if version else None,
        "running": switches > 0 and fabric_manager_runs(root),
    }


def packages_awaiting_reboot(root):
    # type: (str) -> Optional[List[str]]
    """Return the packages that ask for a reboot, which may be none; None if no reboot is asked for."""
    if not exists(root, "run/reboot-required"):
        return None
    return sorted(set(read(root, "run/reboot-required.pkgs").split()))
