"""Builds, loads and stops the driver's kernel module. What counts is the module, never an installer's exit code."""

from __future__ import annotations

import os
import pwd
import re
import shutil
import tempfile
from pathlib import Path
from typing import Sequence

from ..common.commands import Shell, StepFailed, last_lines
from ..common.ledger import Ledger
from ..facts import probe
from ..facts.survey import gpu_jobs
from .kernels import target_kernels

BLOCKLIST = Path("/etc/modprobe.d/dlstack-nvidia.conf")
UNITS = Path("/etc/systemd/system")
RIVALS = ("nouveau", "nova_drm", "nova", "nova_core")
PERSISTENCE, FABRIC = "nvidia-persistenced", "nvidia-fabricmanager"
_OWN_MODULES = ("nvidia_peermem", "nvidia_drm", "nvidia_modeset", "nvidia_uvm", "nvidia")


def outdated_driver() -> str | None:
    """The loaded module's version, if an upgrade has put another on disk."""
    loaded, built = probe.kernel_module("/")["version"], probe.built_module("/", os.uname().release)["driver"]
    return loaded if built and built != loaded else None


def loaded_modules() -> set[str]:
    return {line.split()[0] for line in probe.read("/proc/modules").splitlines()}


class Driver:
    def __init__(self, ledger: Ledger, shell: Shell) -> None:
        self.ledger, self.shell = ledger, shell
        self.running = os.uname().release
        self.changed = False

    def run_installer(self, runfile: str, options: Sequence[str], version: str) -> None:
        kernel = self._targets()[0]
        self._unload(_OWN_MODULES)
        self.ledger.put("marks", "runfile", True)
        self.changed = True
        other = [f"--kernel-name={kernel}"] * (kernel != self.running)
        # It unpacks more than a /tmp in memory may hold.
        with tempfile.TemporaryDirectory(dir="/var/tmp") as folder:
            output = self.shell.attempt(["sh", runfile, *options, *other], Path(folder), TMPDIR=folder)[1]
        # Before R550 it reports a failure wherever the module cannot be loaded at once.
        if probe.built_module("/", kernel)["driver"] != version:
            raise StepFailed(f"The runfile built no driver {version} for Linux {kernel}:\n{last_lines(output)}")

    def compile(self, branch: int, kind: str) -> str | None:
        """Make sure that each kernel has the module, and return its version."""
        version = None
        for kernel in [] if self.ledger.check_mode else self._targets()[::-1]:
            if not _fits(built := probe.built_module("/", kernel), branch, kind):
                self.changed = True
                output = self._rebuild(kernel)
                if not _fits(built := probe.built_module("/", kernel), branch, kind):
                    raise StepFailed(
                        f"DKMS built no {kind} module of driver {branch} for Linux {kernel}:\n{last_lines(output)}"
                    )
            version = built["driver"]
        return version

    def configure(self, blocklist: str, persistence_unit: str, fabric: bool) -> None:
        """Block the rival drivers and enable the services. Compile first, so that a failed build costs no display."""
        if self.ledger.write(BLOCKLIST, blocklist):
            self.changed = True
            self._update_initramfs()
        self._enable_services(persistence_unit, fabric)

    def load(self, rebooting: bool) -> str | None:
        """Returns why a reboot is owed, if one is."""
        built = probe.built_module("/", self.running)
        if not built["driver"]:
            if rebooting:
                return None
            raise StepFailed(f"There is no driver for the running Linux {self.running}. Boot the newest kernel.")
        loaded, boot = probe.kernel_module("/"), probe.read("/proc/sys/kernel/random/boot_id")
        stale = loaded["version"] and (
            loaded["version"] != built["driver"] or loaded["kind"] not in (None, built["kind"])
        )
        stuck = self._unload([*RIVALS, *(_OWN_MODULES if stale else ())])
        if stuck:
            reason = f"driver {loaded['version']} is still loaded" if stale else f"{stuck[0]} still holds the GPU"
            owed = self.ledger.record["marks"].get("owed") or {}
            if owed.get("reason") == reason and owed["boot"] != boot:
                raise StepFailed(f"Even after a reboot, {reason}. Something in the initramfs or /etc/modules loads it.")
            self.ledger.put("marks", "owed", {"reason": reason, "boot": boot})
            return reason
        self.ledger.put("marks", "owed", None)
        if "nvidia" not in loaded_modules():
            self.changed = True
            output = self.shell.attempt(["modprobe", "nvidia"])[1]
            if probe.kernel_module("/")["version"] != built["driver"]:
                said = re.findall(r".*(?:NVRM|nvidia|Lockdown).*", self.shell.attempt(["dmesg"])[1])[-8:]
                raise StepFailed("\n".join([f"Driver {built['driver']} is built but does not load:", output, *said]))
        self._start()
        return None

    def stop(self) -> None:
        if jobs := gpu_jobs():
            raise StepFailed(f"The driver cannot be removed under a running GPU job: {', '.join(jobs)}.")
        self.changed = True
        if self.ledger.check_mode:
            return
        self._unload(_OWN_MODULES)
        if self.ledger.record["marks"].get("runfile") and shutil.which("nvidia-uninstall"):
            self.shell.run(["nvidia-uninstall", "--silent"])
        self.ledger.release(BLOCKLIST)
        self._update_initramfs()

    def _targets(self) -> list[str]:
        targets = target_kernels(probe.kernels("/"), self.running)
        if not targets:
            raise StepFailed("No kernel here has its headers, so the driver cannot be built.")
        return targets

    def _rebuild(self, kernel: str) -> str:
        """DKMS goes by its own records, and so would not notice a module that was deleted."""
        status = self.shell.attempt(["dkms", "status"])[1]
        sources = dict.fromkeys(re.findall(r"^(nvidia(?!-fs)[\w-]*)[/,] ?([\d.]+)", status, re.MULTILINE))
        outputs = [
            self.shell.attempt(["dkms", "install", "--force", "-m", name, "-v", version, "-k", kernel])[1]
            for name, version in sources
        ]
        return "\n".join(outputs) or "DKMS knows of no NVIDIA module."

    def _unload(self, names: Sequence[str]) -> list[str]:
        """Returns those that are in use, and stay."""
        if probe.is_container("/"):
            return []
        if "nvidia" in names and "nvidia" in loaded_modules():
            # One may have begun since the preflight, and would not outlive Fabric Manager.
            if gpu_jobs():
                return ["nvidia"]
            self._systemctl("stop", FABRIC)
            self._systemctl("stop", PERSISTENCE)
        for name in (name for name in names if name in loaded_modules()):
            self.changed |= self.shell.attempt(["rmmod", name])[0]
        return [name for name in names if name in loaded_modules()]

    def _enable_services(self, persistence_unit: str, fabric: bool) -> None:
        """By their links, so that it also works in an image that has never booted."""
        units = {FABRIC: Path(f"/lib/systemd/system/{FABRIC}.service")} if fabric else {}
        if program := shutil.which(PERSISTENCE, path=self.shell.env["PATH"]):
            units[PERSISTENCE] = UNITS / f"{PERSISTENCE}.service"
            users = [user.pw_name for user in pwd.getpwall() if user.pw_name in ("nvpd", PERSISTENCE)]
            command = " ".join([program, *(f"--user {name}" for name in users[:1])])
            self.changed |= self.ledger.write(units[PERSISTENCE], persistence_unit.replace("@COMMAND@", command))
        for name, unit in units.items():
            link = UNITS / f"multi-user.target.wants/{name}.service"
            if self.ledger.owns(link) or not link.is_symlink():
                self.changed |= self.ledger.link(link, unit)

    def _start(self) -> None:
        # CUDA needs nvidia-uvm, which only root can load where nvidia-modprobe is missing.
        self.shell.attempt(["modprobe", "nvidia-uvm"])
        self._systemctl("daemon-reload")
        for name in (PERSISTENCE, FABRIC):
            if (UNITS / f"multi-user.target.wants/{name}.service").is_symlink():
                self._systemctl("start", name)
        self.shell.attempt(["sh", "-c", "nvidia-smi -L"])

    def _systemctl(self, *words: str) -> None:
        if os.path.isdir("/run/systemd/system"):
            self.shell.attempt(["systemctl", *words])

    def _update_initramfs(self) -> None:
        """nouveau is loaded from there, before the root file system's settings can be read."""
        present = shutil.which("update-initramfs", path=self.shell.env["PATH"]) and any(
            Path("/boot").glob("initrd.img-*")
        )
        if present and not self.ledger.check_mode:
            self.shell.run(["update-initramfs", "-u", "-k", "all"])


def _fits(built: dict[str, str | None], branch: int, kind: str) -> bool:
    return (built["driver"] or "").startswith(f"{branch}.") and built["kind"] == kind
