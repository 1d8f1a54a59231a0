"""Loads and unloads the driver's kernel module, without taking it from a job or a display."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Sequence

from ..common.commands import StepFailed
from ..facts.driver_upkeep import AWAITS_RELOAD
from ..facts.files import read
from ..facts.gpus import loaded_module
from ..facts.kernels import built_module
from ..facts.operating_system import is_container
from ..facts.processes import gpu_users
from .driver_services import DriverServices

if TYPE_CHECKING:
    from ...plugin_utils.model.facts import KnownGpuUsers

NVLINK_MODULES = Path("/etc/modules-load.d/dlstack-nvlink.conf")
RELOAD_FLAG = Path("/", AWAITS_RELOAD)
OWN_MODULES = ("nvidia_peermem", "nvidia_drm", "nvidia_modeset", "nvidia_uvm", "nvidia")
_RIVALS = ("nouveau", "nova_drm", "nova", "nova_core")


def outdated_driver() -> str | None:
    """Return the loaded module's version, if an upgrade has put another on disk."""
    loaded, built = loaded_module("/")["version"], built_module("/", os.uname().release)["driver"]
    return loaded if built and built != loaded else None


class DriverLoader:
    def __init__(self, services: DriverServices, known_users: KnownGpuUsers) -> None:
        self.services, self.known_users = services, known_users
        self.ledger, self.shell = services.ledger, services.shell
        self.changed = False

    def load(self, rebooting: bool) -> str | None:
        """Load the module and start its services. Return why a reboot is owed, if one is."""
        if self.ledger.check_mode:
            self.changed = True
            return None
        running = os.uname().release
        built, loaded = built_module("/", running), loaded_module("/")
        if not built["driver"]:
            if rebooting:
                return None
            raise StepFailed(f"There is no driver for the running Linux {running}. Boot the newest kernel.")
        stale = loaded["version"] and (
            loaded["version"] != built["driver"] or loaded["kind"] not in (None, built["kind"])
        )
        stuck = self.unload([*_RIVALS, *(OWN_MODULES if stale or RELOAD_FLAG.exists() else ())])
        if stuck and not stale and stuck[0] in OWN_MODULES:
            self._start()
            return self._with_holders(f"driver {loaded['version']} is still loaded with its earlier parameters")
        if stuck:
            reason = f"driver {loaded['version']} is still loaded" if stale else f"{stuck[0]} still holds the GPU"
            self._owe_a_reboot(reason)
            return self._with_holders(reason)
        self.ledger.put("marks", "owed", None)
        RELOAD_FLAG.unlink(missing_ok=True)
        if "nvidia" not in _modules_in_kernel():
            self._insert(built["driver"])
        self._start()
        return None

    def unload(self, names: Sequence[str]) -> list[str]:
        """Unload kernel modules, and return those that are in use and so stay."""
        if is_container("/"):
            return []
        if "nvidia" in names and "nvidia" in _modules_in_kernel():
            users = gpu_users(self.known_users)
            # A job may have begun since the preflight, and would not outlive Fabric Manager.
            if users["jobs"] or users["residents"]:
                return ["nvidia"]
            self.services.stop(users["services"])
        for name in names:
            if name in _modules_in_kernel():
                self.changed |= self.shell.attempt(["rmmod", name])[0]
        return [name for name in names if name in _modules_in_kernel()]

    def holders(self) -> list[str]:
        """Return the processes from which the module cannot be taken."""
        users = gpu_users(self.known_users)
        return [*users["jobs"], *users["residents"]]

    def _with_holders(self, reason: str) -> str:
        holders = self.holders()
        return f"{reason}, for {', '.join(holders)}" if holders else reason

    def _owe_a_reboot(self, reason: str) -> None:
        boot, owed = read("/proc/sys/kernel/random/boot_id"), self.ledger.record["marks"].get("owed") or {}
        if owed.get("reason") == reason and owed["boot"] != boot:
            raise StepFailed(f"Even after a reboot, {reason}. Something in the initramfs or /etc/modules loads it.")
        self.ledger.put("marks", "owed", {"reason": reason, "boot": boot})

    def _insert(self, version: str) -> None:
        self.changed = True
        output = self.shell.attempt(["modprobe", "nvidia"])[1]
        if loaded_module("/")["version"] != version:
            said = re.findall(r".*(?:NVRM|nvidia|Lockdown).*", self.shell.attempt(["dmesg"])[1])[-8:]
            raise StepFailed("\n".join([f"Driver {version} is built but does not load:", output, *said]))

    def _start(self) -> None:
        # CUDA needs nvidia-uvm, which only root can load where nvidia-modprobe is missing.
        self.shell.attempt(["modprobe", "nvidia-uvm"])
        if NVLINK_MODULES.exists():
            self.shell.attempt(["modprobe", "ib_umad"])
        self.services.start()
        self.shell.attempt(["sh", "-c", "nvidia-smi -L"])


def _modules_in_kernel() -> set[str]:
    return {line.split()[0] for line in read("/proc/modules").splitlines()}
