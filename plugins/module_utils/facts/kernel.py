"""The kernels, their NVIDIA modules, and the rest of the driver."""

import os
import re

from .probe import read
from .tools import attempt, on_host, output, paths, read_bytes

MYPY = False
if MYPY:
    from typing import Any, Dict, List, Optional

# Not nvidiafb or nvidia-wmi-ec-backlight, which are the kernel's own, nor the helpers such as nvidia-uvm.
MODULE = r"nvidia(?:[-_](?:current|open|tesla|legacy|\d+(?:xx)?))*\.ko(?:\.\w+)?$"
LIBRARY_FOLDERS = ("usr/lib/x86_64-linux-gnu", "usr/lib64", "usr/lib", "usr/lib64-nvidia", "usr/local/nvidia/lib64")
RELEVANT = re.compile(r"NVRM|nvidia|nouveau|nova|Lockdown|PKCS#7|Loading of", re.IGNORECASE)
LOG_LINES = 300


def kernels(root):
    # type: (str) -> Dict[str, Dict[str, Any]]
    found = {}
    for folder in paths(root, "lib/modules/[0-9]*"):
        release = os.path.basename(folder)
        listed = [line.partition(":")[0] for line in read(folder, "modules.dep").splitlines() if "nvidia" in line]
        files = [os.path.join(folder, name) for name in listed] + paths(folder, "updates/dkms/*", "extra/*")
        module = next((path for path in files if re.search("/" + MODULE, path) and os.path.exists(path)), None)
        found[release] = {
            "bootable": bool(paths(root, "boot/vmlinuz-" + release) or paths(folder, "vmlinuz")),
            "headers": os.path.exists(os.path.join(folder, "build/Makefile")),
            "module": module and module_file(module, root),
        }
    return found


def module_file(path, root):
    # type: (str, str) -> Dict[str, Any]
    fields = dict(re.findall(r"^(version|license|signer): *(.*)$", output("modinfo", path), re.MULTILINE))
    return {
        "path": on_host(path, root),
        "version": fields.get("version"),
        "kind": ("open" if "GPL" in fields["license"] else "proprietary") if "license" in fields else None,
        "signer": fields.get("signer"),
    }


def dkms(root):
    # type: (str) -> List[Dict[str, str]]
    """From DKMS's tree, since older releases of `dkms status` want root. A failed build leaves its log behind."""
    found = []
    for source in paths(root, "var/lib/dkms/nvidia*/[0-9][0-9][0-9].*/source"):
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
    # type: (str) -> Dict[str, Dict[str, Optional[str]]]
    """The driver's libraries, which carry its version in the name of the file behind the link."""
    cached = re.findall(r"x86-64.* => (/.*)", output("ldconfig", "-p")) if root == "/" else []
    found = {}
    for name in ("libcuda.so.1", "libnvidia-ml.so.1"):
        places = [path for path in cached if os.path.basename(path) == name]
        places += [os.path.join(root, folder, name) for folder in LIBRARY_FOLDERS]
        for path in [os.path.realpath(place) for place in places if os.path.exists(place)][:1]:
            found[name] = {"path": on_host(path, root), "version": library_version(path)}
    return found


def library_version(path):
    # type: (str) -> Optional[str]
    match = re.search(r"\.so\.(\d{3}\.[\d.]+)$", path)
    return match.group(1) if match else None


def secure_boot(root):
    # type: (str) -> bool
    """An EFI variable's last byte is its value. The shim can be told to stop checking, with Secure Boot left on."""

    def is_set(name):
        # type: (str) -> bool
        return any((read_bytes(path) or b"")[-1:] == b"\1" for path in paths(root, "sys/firmware/efi/efivars/" + name))

    return is_set("SecureBoot-*") and not is_set("MokSBStateRT-*")


def untrusted_keys(root):
    # type: (str) -> List[str]
    """The keys with which DKMS signs, and that the firmware has not been given."""
    keys = paths(root, "var/lib/shim-signed/mok/MOK.der", "var/lib/dkms/mok.pub")
    return [on_host(key, root) for key in keys if "is not enrolled" in attempt(["mokutil", "--test-key", key])[1]]


def blacklisted_in(root):
    # type: (str) -> List[str]
    """Only `alias nvidia off` and `install` stop a module that is asked for by name; `blacklist` does not."""
    ban = re.compile(r"^\s*(alias\s+nvidia\s+off|install\s+nvidia\s+\S*/(false|true))\s*$", re.MULTILINE)
    files = paths(root, "etc/modprobe.d/*.conf", "lib/modprobe.d/*.conf")
    return [on_host(path, root) for path in files if ban.search(read(path))]


def fabric(root):
    # type: (str) -> Dict[str, Any]
    """NVSwitches are NVIDIA's PCI bridges of the class "other"."""
    devices = paths(root, "sys/bus/pci/devices/*")
    switches = [path for path in devices if (read(path, "vendor"), read(path, "class")[:6]) == ("0x10de", "0x0680")]
    programs = paths(root, "usr/bin/nv-fabricmanager")
    version = re.search(r"\d{3}\.\d+(\.\d+)?", output(programs[0], "--version")) if programs else None
    return {
        "switches": len(switches),
        "installed": bool(programs),
        "version": version and version.group(0),
        "running": bool(switches) and fabric_manager_runs(root),
    }


def fabric_manager_runs(root):
    # type: (str) -> bool
    # The kernel keeps 15 characters of a name; systemd knows even where /proc hides other users' processes.
    seen = any(read(path) == "nv-fabricmanage" for path in paths(root, "proc/[0-9]*/comm"))
    return seen or output("systemctl", "is-active", "nvidia-fabricmanager") == "active"


def kernel_log():
    # type: () -> Optional[str]
    """The driver's lines since boot; None if this user may not read them."""
    log = output("dmesg") or output("journalctl", "--dmesg", "--boot", "--quiet", "--no-pager", "--output=cat")
    return "\n".join([line for line in log.splitlines() if RELEVANT.search(line)][-LOG_LINES:]) if log else None


def driver(root, has_gpu):
    # type: (str, bool) -> Dict[str, Any]
    enforced = secure_boot(root)
    owed = os.path.exists(os.path.join(root, "run/reboot-required"))
    return {
        "kernels": kernels(root),
        "dkms": dkms(root),
        "libraries": libraries(root),
        "secure_boot": enforced,
        "untrusted_keys": untrusted_keys(root) if enforced else [],
        "blacklisted_in": blacklisted_in(root),
        "fabric": fabric(root),
        "reboot_for": sorted(set(read(root, "run/reboot-required.pkgs").split())) if owed else None,
        "kernel_log": kernel_log() if has_gpu else "",
        "device_nodes": {
            on_host(path, root): os.access(path, os.R_OK | os.W_OK) for path in paths(root, "dev/nvidiactl", "dev/dxg")
        },
    }
