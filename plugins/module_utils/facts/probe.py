"""Describes this machine as JSON. Only reads; needs no root, driver or network."""

import glob
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys

MYPY = False
if MYPY:
    from typing import Any, Dict, List, Optional

SMI_FOLDERS = ("usr/bin", "opt/bin", "usr/lib/wsl/lib", "usr/local/nvidia/bin")
SMI_TIMEOUT = 60
SECURE_BOOT = "sys/firmware/efi/efivars/SecureBoot-8be4df61-93ca-11d2-aa0d-00e098032b8c"
OF_INTEREST = re.compile(r"nvidia|cuda|cublas|cudnn|nvinfer|nvonnx|nvparsers|tensorrt|nccl|^linux-(image|headers)")


def read(*parts):
    # type: (str) -> str
    try:
        with open(os.path.join(*parts), encoding="utf-8", errors="replace") as file:
            return file.read().strip()
    except OSError:
        return ""


def default_home():
    # type: () -> str
    return os.environ.get("DLSTACK_HOME") or "~/.local/share/dlstack"


def os_release(root):
    # type: (str) -> Dict[str, str]
    lines = (read(root, "etc/os-release") or read(root, "usr/lib/os-release")).splitlines()
    fields = {key: value.strip("\"'") for key, _, value in (line.partition("=") for line in lines)}
    return {"id": fields.get("ID", "") + fields.get("VERSION_ID", ""), "name": fields.get("PRETTY_NAME", "Linux")}


def is_colab(root):
    # type: (str) -> bool
    """The marker file survives sudo. Kaggle's images are built on Colab's, and inherit its variables."""
    marked = os.path.exists(os.path.join(root, "var/colab/hostname")) or "COLAB_RELEASE_TAG" in os.environ
    return marked and "KAGGLE_KERNEL_RUN_TYPE" not in os.environ


def glibc():
    # type: () -> Optional[str]
    try:
        return (os.confstr("CS_GNU_LIBC_VERSION") or "").split()[1]
    except (OSError, ValueError, IndexError):
        return None


def pci_gpus(root):
    # type: (str) -> List[Dict[str, str]]
    """NVIDIA's display controllers. Its audio functions and NVSwitches have other classes."""
    found = []
    for device in sorted(glob.glob(os.path.join(glob.escape(root), "sys/bus/pci/devices/*"))):
        if read(device, "vendor") == "0x10de" and read(device, "class").startswith("0x03"):
            link = os.path.join(device, "driver")
            bound_to = os.path.basename(os.readlink(link)) if os.path.islink(link) else ""
            found.append({"address": os.path.basename(device), "id": read(device, "device")[2:], "driver": bound_to})
    return found


def kernel_module(root):
    # type: (str) -> Dict[str, Optional[str]]
    banner = read(root, "proc/driver/nvidia/version")
    version = re.search(r"\b\d{3}\.\d+(\.\d+)?\b", read(root, "sys/module/nvidia/version") or banner)
    kind = ("open" if "Open Kernel Module" in banner else "proprietary") if banner else None
    return {"version": version.group(0) if version else None, "kind": kind}


def nvidia_smi(root):
    # type: (str) -> Optional[Dict[str, Any]]
    """What the driver itself says: the only witness under WSL and in sandboxes that hide the PCI bus."""
    folders = [os.path.join(root, folder) for folder in SMI_FOLDERS]
    program = shutil.which("nvidia-smi", path=os.pathsep.join(os.get_exec_path() + folders))
    if not program:
        return None
    # Drivers before R510 reject compute_cap.
    for fields in ("name,pci.device_id,driver_version,compute_cap", "name,pci.device_id,driver_version"):
        command = [program, "--query-gpu=" + fields, "--format=csv,noheader"]
        try:
            done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=SMI_TIMEOUT)
        except (OSError, subprocess.TimeoutExpired) as error:
            return {"gpus": [], "error": str(error)}
        output = done.stdout.decode("utf-8", "replace").strip()
        gpus = smi_gpus(output) if done.returncode == 0 else []
        if gpus:
            return {"gpus": gpus, "error": None}
    return {"gpus": [], "error": output.splitlines()[0] if output else "nvidia-smi printed nothing"}


def smi_gpus(output):
    # type: (str) -> List[Dict[str, str]]
    row = r"^(.+?), (?:0x([0-9A-Fa-f]{4})10[Dd][Ee]|[^,]*), (\d{3}[\d.]*)(?:, (?:(\d+\.\d)|.*))?\s*$"
    return [
        {"name": name, "id": device.lower(), "driver": driver, "capability": capability}
        for name, device, driver, capability in re.findall(row, output, re.MULTILINE)
    ]


def stacks(home):
    # type: (str) -> Dict[str, Optional[Dict[str, Any]]]
    """Each stack's record; None where it is lost or unreadable."""
    found = {}  # type: Dict[str, Optional[Dict[str, Any]]]
    for link in sorted(glob.glob(os.path.join(glob.escape(home), "stacks/*/current"))):
        try:
            record = json.loads(read(link, "dlstack/stack.json"))
        except ValueError:
            record = None
        found[os.path.basename(os.path.dirname(link))] = record if isinstance(record, dict) else None
    return found


def stacks_with_kernels():
    # type: () -> List[str]
    """The paths of the stacks that a Jupyter kernel starts."""
    data = os.environ.get("JUPYTER_DATA_DIR") or (os.environ.get("XDG_DATA_HOME") or "~/.local/share") + "/jupyter"
    found = []
    for path in under(os.path.expanduser(data), "kernels/dlstack-*/kernel.json"):
        try:
            found.append(json.loads(read(path))["argv"][0].rpartition("/dlstack/run")[0])
        except (ValueError, LookupError, TypeError, AttributeError):
            continue
    return found


def under(root, pattern):
    # type: (str, str) -> List[str]
    return sorted(glob.glob(os.path.join(glob.escape(root), pattern)))


def is_container(root):
    # type: (str) -> bool
    marks = ("run/.containerenv", ".dockerenv", "run/systemd/container", "run/secrets/kubernetes.io")
    marked = any(os.path.exists(os.path.join(root, mark)) for mark in marks)
    overlay = re.search(r"^\S+ / overlay ", read(root, "proc/mounts"), re.MULTILINE)
    return marked or bool(overlay and not os.path.isdir(os.path.join(root, "run/systemd/system")))


def packages(root):
    # type: (str) -> Dict[str, str]
    """All that dpkg has installed in full."""
    stanzas = read(root, "var/lib/dpkg/status").split("\n\n")
    rows = (dict(re.findall(r"^(Package|Status|Version): (.*)", stanza, re.MULTILINE)) for stanza in stanzas)
    return {row["Package"]: row["Version"] for row in rows if row.get("Status", "").endswith(" ok installed")}


def built_module(root, kernel):
    # type: (str, str) -> Dict[str, Optional[str]]
    """The driver's module for a kernel. Distributions rename it: nvidia-current, nvidia-tesla-470, nvidia_418."""
    modinfo = shutil.which("modinfo", path="/usr/sbin:/sbin:/usr/bin:/bin")
    for folder in ("updates/dkms", "kernel/drivers/video", "kernel/nvidia*", "extra"):
        for path in under(root, "lib/modules/{}/{}/nvidia*.ko*".format(glob.escape(kernel), folder)):
            if modinfo and not re.search(r"drm|uvm|modeset|peermem|[-_]fs|vgpu", os.path.basename(path)):
                printed = subprocess.run([modinfo, path], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL).stdout
                fields = dict(re.findall(r"^(version|license): +(.*)", printed.decode(errors="replace"), re.MULTILINE))
                if re.match(r"\d{3}\.\d", fields.get("version", "")):
                    kind = "open" if "GPL" in fields.get("license", "") else "proprietary"
                    return {"driver": fields["version"], "kind": kind}
    return {"driver": None, "kind": None}


def kernels(root):
    # type: (str) -> Dict[str, Dict[str, Any]]
    found = {}  # type: Dict[str, Dict[str, Any]]
    for folder in under(root, "lib/modules/[0-9]*"):
        headers = os.path.exists(os.path.join(folder, "build/Makefile"))
        # A removed kernel leaves its folder behind.
        if headers or os.path.isdir(os.path.join(folder, "kernel")):
            found[os.path.basename(folder)] = dict(built_module(root, os.path.basename(folder)), headers=headers)
    return found


def unescaped(field):
    # type: (str) -> str
    """A path as fstab and /proc/swaps write it."""
    return re.sub(r"\\([0-7]{3})", lambda match: chr(int(match.group(1), 8)), field)


def swaps(root):
    # type: (str) -> Dict[str, Dict[str, Any]]
    active = {unescaped(line.split()[0]) for line in read(root, "proc/swaps").splitlines()[1:]}
    rows = (line.split() for line in read(root, "etc/fstab").splitlines())
    listed = {unescaped(row[0]) for row in rows if row[2:3] == ["swap"] and "noauto" not in "".join(row[3:4])}
    found = {}
    for path in sorted(active | listed):
        if path.startswith("/") and os.path.isfile(os.path.join(root, path[1:])):
            status = os.stat(os.path.join(root, path[1:]))
            found[path] = {
                "size": status.st_size >> 20,
                "active": os.path.realpath(path) in active,
                "private": not status.st_mode & 0o177 and not status.st_uid,
                "in_fstab": path in listed,
            }
    return found


def toolkits(root):
    # type: (str) -> Dict[str, str]
    found = {}
    for folder in under(root, "usr/local/cuda-*"):
        version = re.search(r"\d+\.\d+\.\d+", read(folder, "version.txt") or read(folder, "version.json"))
        if not os.path.islink(folder) and os.path.exists(os.path.join(folder, "bin/nvcc")):
            name = os.path.basename(folder)
            found["/usr/local/" + name] = version.group(0) if version else name[len("cuda-") :]
    return found


def content(path):
    # type: (str) -> bytes
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError:
        return b""


def ledgers(root, installed):
    # type: (str, Dict[str, str]) -> Dict[str, Dict[str, Any]]
    """Each system layer that dlstack has worked on, and whether all that it made is still as it was."""
    found = {}
    for path in under(root, "var/lib/dlstack/*.json"):
        try:
            record = json.loads(read(path))
            sums = {name: hashlib.sha256(content(root + name)).hexdigest() for name in record["files"]}
            links = {name: os.path.islink(root + name) and os.readlink(root + name) for name in record["links"]}
            there = all(os.path.lexists(root + name) for name in record["claims"])
            # A kernel's headers leave with the kernel.
            wanted = {name for name in record["wanted"] if not re.match(r"linux-headers-\d", name)}
            intact = sums == record["files"] and links == record["links"] and there and wanted <= set(installed)
            state = {"layer": record["layer"], "intact": intact}
        except (ValueError, KeyError, TypeError):
            state = {"layer": None, "intact": False}
        found[os.path.basename(path)[: -len(".json")]] = state
    return found


def system_state(root):
    # type: (str) -> Dict[str, Any]
    installed, default = packages(root), os.path.join(root, "usr/local/cuda")
    memory = re.search(r"MemTotal: +(\d+)", read(root, "proc/meminfo"))
    devices = [(read(device, "vendor"), read(device, "class")[:6]) for device in under(root, "sys/bus/pci/devices/*")]
    return {
        "container": is_container(root),
        "apt": os.path.exists(os.path.join(root, "usr/bin/apt-get")),
        "kernels": kernels(root),
        "runfile_driver": os.path.exists(os.path.join(root, "usr/bin/nvidia-uninstall")),
        "nvswitch": ("0x10de", "0x0680") in devices,
        "secure_boot": content(os.path.join(root, SECURE_BOOT))[4:] == b"\x01",
        "memory": int(memory.group(1)) >> 10 if memory else None,
        "swaps": swaps(root),
        "packages": {name: version for name, version in installed.items() if OF_INTEREST.search(name)},
        "toolkits": toolkits(root),
        "default_toolkit": os.path.realpath(default)[len(root.rstrip("/")) :] if os.path.lexists(default) else None,
        "ledgers": ledgers(root, installed),
        "services": [os.path.basename(unit)[:-8] for unit in under(root, "etc/systemd/system/*.wants/nvidia*.service")],
    }


def probe(home="", root="/", system=False):
    # type: (str, str, bool) -> Dict[str, Any]
    """`system` adds the state of the system layers, which takes longer to read."""
    home = os.path.abspath(os.path.expanduser(home or default_home()))
    uname = os.uname()
    facts = {
        "platform": uname.sysname + " " + uname.machine,
        "kernel": uname.release,
        "glibc": glibc(),
        "os": os_release(root),
        "colab": is_colab(root),
        "pci": pci_gpus(root),
        "module": kernel_module(root),
        "smi": nvidia_smi(root),
        "home": home,
        "stacks": stacks(home),
        "with_kernels": stacks_with_kernels(),
    }
    return dict(facts, system=system_state(root)) if system else facts
