"""Reads the installed kernels, and the NVIDIA module that is built for each."""

import os
import re

from .commands import output
from .files import exists, find, on_host, read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Dict, Iterator, List, Optional

    from ...plugin_utils.model.facts import BuiltModule, Kernel
    from ...plugin_utils.model.host_details import KernelDetails, ModuleFile

# Distributions rename the module: nvidia-current, nvidia-tesla-470, nvidia_418. The pattern leaves out helpers such as
# nvidia-uvm, and the kernel's own nvidiafb and nvidia-wmi-ec-backlight.
_MODULE_NAME = re.compile(r"nvidia(?:[-_](?:current|open|tesla|legacy|updates|\d+(?:xx)?))*\.ko(?:\.\w+)?")
_MODULE_FOLDERS = ("updates/dkms", "kernel/drivers/video", "kernel/nvidia*", "extra")


def kernels(root):
    # type: (str) -> Dict[str, Kernel]
    """Return by release each kernel or set of headers that is installed."""
    found = {}  # type: Dict[str, Kernel]
    for release in _releases(root):
        headers = _has_headers(root, release)
        # A removed kernel leaves its folder behind.
        if headers or exists(root, "lib/modules", release, "kernel"):
            built = built_module(root, release)
            found[release] = {"headers": headers, "driver": built["driver"], "kind": built["kind"]}
    return found


def kernel_details(root):
    # type: (str) -> Dict[str, KernelDetails]
    """Return by release what the doctor needs to know of each folder of modules."""
    return {
        release: {
            "bootable": exists(root, "boot/vmlinuz-" + release) or exists(root, "lib/modules", release, "vmlinuz"),
            "headers": _has_headers(root, release),
            "module": module_file(root, release),
        }
        for release in _releases(root)
    }


def built_module(root, release):
    # type: (str, str) -> BuiltModule
    """Return the version and kind of a kernel's NVIDIA module. Both are None unless modinfo can read one."""
    module = module_file(root, release)
    if not module or not module["version"]:
        return {"driver": None, "kind": None}
    return {"driver": module["version"], "kind": module["kind"]}


def module_file(root, release):
    # type: (str, str) -> Optional[ModuleFile]
    """Return a kernel's NVIDIA module: the first that modinfo can read, or else the first that is there."""
    first = None
    for path in _module_paths(os.path.join(root, "lib/modules", release)):
        module = _describe_module(path, root)
        if module["version"]:
            return module
        first = first or module
    return first


def _module_paths(folder):
    # type: (str) -> Iterator[str]
    """Yield the modules in the usual folders, and then any that depmod has seen elsewhere."""
    usual = find(folder, *(name + "/nvidia*.ko*" for name in _MODULE_FOLDERS))
    yield from filter(_is_driver_module, usual)
    indexed = [line.partition(":")[0] for line in read(folder, "modules.dep").splitlines() if "nvidia" in line]
    paths = [os.path.join(folder, name) for name in indexed]
    yield from (path for path in paths if path not in usual and _is_driver_module(path))


def _is_driver_module(path):
    # type: (str) -> bool
    return bool(_MODULE_NAME.fullmatch(os.path.basename(path))) and os.path.exists(path)


def _describe_module(path, root):
    # type: (str, str) -> ModuleFile
    fields = dict(re.findall(r"^(version|license|signer): *(.*)$", output("modinfo", path), re.MULTILINE))
    version, kind = fields.get("version", ""), None
    if "license" in fields:
        kind = "open" if "GPL" in fields["license"] else "proprietary"
    return {
        "path": on_host(path, root),
        "version": version if re.match(r"\d{3}\.\d", version) else None,
        "kind": kind,
        "signer": fields.get("signer"),
    }


def _releases(root):
    # type: (str) -> List[str]
    return [os.path.basename(folder) for folder in find(root, "lib/modules/[0-9]*")]


def _has_headers(root, release):
    # type: (str, str) -> bool
    return exists(root, "lib/modules", release, "build/Makefile")
