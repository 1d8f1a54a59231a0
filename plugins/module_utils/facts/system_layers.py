"""Gathers the facts from which the system layers are planned."""

import os
import re

from . import dpkg, secure_boot
from .containers import container_facts
from .driver_upkeep import driver_upkeep
from .files import exists, find
from .gpus import count_nvswitches
from .kernel_builds import kernel_build
from .kernels import kernels
from .ledgers import ledgers
from .nvlink import has_nvlink5
from .operating_system import is_container, memory
from .swaps import swap_files
from .toolkits import default_toolkit, system_toolkits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...plugin_utils.model.facts import SystemFacts

_OF_INTEREST = re.compile(
    r"nvidia|cuda|cublas|cudnn|nvinfer|nvonnx|nvparsers|tensorrt|nccl|nvlsm|^linux-(image|headers)"
)


def system_facts(root):
    # type: (str) -> SystemFacts
    packages = dpkg.packages(root)
    installed = {name: fields["Version"] for name, fields in packages.items() if fields["State"] == "installed"}
    native = {name: version for name, version in installed.items() if ":" not in name}
    enabled_units = find(root, "etc/systemd/system/*.wants/nvidia*.service")
    found_kernels = kernels(root)
    return {
        "container": is_container(root),
        "apt": exists(root, "usr/bin/apt-get"),
        "kernels": found_kernels,
        "kernel_builds": {release: kernel_build(root, release) for release in found_kernels},
        "runfile_driver": exists(root, "usr/bin/nvidia-uninstall"),
        "nvswitch": count_nvswitches(root) > 0,
        "nvlink5": has_nvlink5(root),
        "secure_boot": secure_boot.is_enforced(root),
        "memory": memory(root),
        "swaps": swap_files(root),
        "packages": {name: version for name, version in native.items() if _OF_INTEREST.search(name)},
        "on_hold": sorted(name for name, fields in packages.items() if fields["Status"].startswith("hold")),
        "upkeep": driver_upkeep(root),
        "toolkits": system_toolkits(root),
        "default_toolkit": default_toolkit(root),
        "ledgers": ledgers(root, installed),
        "services": [os.path.splitext(os.path.basename(unit))[0] for unit in enabled_units],
        "containers": container_facts(root),
    }
