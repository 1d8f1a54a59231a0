"""Judges the driver by its module, and by what that module sees."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Iterator

from ..facts.gpu_access import gpu_access, lost_gpus
from ..facts.gpus import pci_gpus
from ..facts.kernels import kernels
from ..facts.nvidia_smi import nvidia_smi
from ..facts.processes import fabric_manager_runs
from .driver_services import FABRIC
from .kernels import target_kernels
from .task import verdict

if TYPE_CHECKING:
    from ...plugin_utils.model.check import Check


def built(branch: int) -> Check:
    """Check that the running kernel and the next have the module, so that a reboot cannot lose the driver."""
    found, running = kernels("/"), os.uname().release
    targets = target_kernels(found, running)
    lacking = [name for name in targets if not (found[name]["driver"] or "").startswith(f"{branch}.")]
    if lacking or not targets:
        detail = f"there is no module of driver {branch} for Linux {', '.join(lacking) or running}"
        return verdict("driver", "driver-built", "cpu", "failed", detail)
    detail = "; ".join(f"{found[name]['kind']} module {found[name]['driver']} for Linux {name}" for name in targets)
    return verdict("driver", "driver-built", "cpu", "passed", detail)


def loaded(branch: int, gpu_found: bool, require_gpu: bool) -> Check:
    """Check that nvidia-smi sees every GPU, through a driver of this branch."""
    if not gpu_found:
        return verdict(
            "driver", "driver-loaded", "gpu", "failed" if require_gpu else "skipped", "no NVIDIA GPU was found"
        )
    smi = nvidia_smi("/") or {"gpus": [], "error": "nvidia-smi is not installed"}
    versions = {gpu["driver"] for gpu in smi["gpus"]}
    if not versions or not all(version.startswith(f"{branch}.") for version in versions):
        detail = smi["error"] or f"driver {', '.join(versions)} is loaded, not {branch}"
        return verdict("driver", "driver-loaded", "gpu", "failed", detail)
    if fault := lost_gpus(pci_gpus("/"), smi, gpu_access("/", smi)) or smi["error"]:
        return verdict("driver", "driver-loaded", "gpu", "failed", fault)
    names = ", ".join(gpu["name"] for gpu in smi["gpus"])
    return verdict("driver", "driver-loaded", "gpu", "passed", f"driver {versions.pop()} runs {names}")


def fabric_manager() -> Iterator[Check]:
    """Check that Fabric Manager runs, where there is systemd. It refuses to start beside any other driver version."""
    if os.path.isdir("/run/systemd/system"):
        active = fabric_manager_runs("/")
        detail = "it is running" if active else f"it is not running: see journalctl -u {FABRIC}"
        yield verdict("driver", "fabric-manager", "gpu", "passed" if active else "failed", detail)
