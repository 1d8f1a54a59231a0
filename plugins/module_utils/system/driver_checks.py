"""Judges the driver by its module, and by what that module sees."""

from __future__ import annotations

import glob
import os
import subprocess
from typing import Iterator

from ..facts import probe
from .driver import FABRIC
from .kernels import target_kernels
from .task import verdict


def built(branch: int) -> dict[str, str]:
    """For the running kernel and for the next, so that a reboot cannot lose the driver."""
    kernels, running = probe.kernels("/"), os.uname().release
    targets = target_kernels(kernels, running)
    lacking = [name for name in targets if not (kernels[name]["driver"] or "").startswith(f"{branch}.")]
    if lacking or not targets:
        detail = f"there is no module of driver {branch} for Linux {', '.join(lacking) or running}"
        return verdict("driver", "driver-built", "cpu", "failed", detail)
    detail = "; ".join(f"{kernels[name]['kind']} module {kernels[name]['driver']} for Linux {name}" for name in targets)
    return verdict("driver", "driver-built", "cpu", "passed", detail)


def loaded(branch: int, gpu_found: bool, require_gpu: bool) -> dict[str, str]:
    if not gpu_found:
        status = "failed" if require_gpu else "skipped"
        return verdict("driver", "driver-loaded", "gpu", status, "no NVIDIA GPU was found")
    smi = probe.nvidia_smi("/") or {"gpus": [], "error": "nvidia-smi is not installed"}
    versions = {gpu["driver"] for gpu in smi["gpus"]}
    if not versions or not all(version.startswith(f"{branch}.") for version in versions):
        detail = smi["error"] or f"driver {', '.join(versions)} is loaded, not {branch}"
        return verdict("driver", "driver-loaded", "gpu", "failed", detail)
    names = ", ".join(gpu["name"] for gpu in smi["gpus"])
    return verdict("driver", "driver-loaded", "gpu", "passed", f"driver {versions.pop()} runs {names}")


def fabric_manager() -> Iterator[dict[str, str]]:
    """It refuses to start beside a driver of any other version."""
    if os.path.isdir("/run/systemd/system"):
        active = subprocess.run(["systemctl", "--quiet", "is-active", FABRIC], check=False).returncode == 0
        # Without D-Bus, systemctl answers only root.
        active = active or any(f"/{FABRIC}.service" in probe.read(path) for path in glob.glob("/proc/[0-9]*/cgroup"))
        detail = "it is running" if active else f"it is not running: see journalctl -u {FABRIC}"
        yield verdict("driver", "fabric-manager", "gpu", "passed" if active else "failed", detail)
