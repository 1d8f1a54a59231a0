"""Builds, configures and removes the driver's kernel module. What counts is the module, never an exit code."""

from __future__ import annotations

import os
import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Sequence

from ..common.commands import StepFailed, last_lines
from ..common.files import write_atomically
from ..common.scratch import scratch_folder
from ..facts.gpus import loaded_module
from ..facts.kernel_builds import kernel_build
from ..facts.kernels import built_module, kernels
from ..facts.nvlink import has_nvlink5
from . import dkms
from .driver_loading import NVLINK_MODULES, OWN_MODULES, RELOAD_FLAG, DriverLoader
from .kernels import target_kernels

if TYPE_CHECKING:
    from ...plugin_utils.model.facts import BuiltModule

BLOCKLIST = Path("/etc/modprobe.d/dlstack-nvidia.conf")
PARAMETERS = Path("/etc/modprobe.d/dlstack-nvidia-parameters.conf")


class HostDriver:
    def __init__(self, loader: DriverLoader) -> None:
        self.loader, self.services = loader, loader.services
        self.ledger, self.shell = loader.ledger, loader.shell
        self.running = os.uname().release
        self.changed = False

    def run_installer(self, runfile: str, options: Sequence[str], version: str) -> None:
        """Run NVIDIA's installer, and fail unless it has built the module of `version`."""
        self.changed = True
        self.ledger.changes.note(
            "NVIDIA driver", _describe(built_module("/", self.running)), f"{version}, from {Path(runfile).name}\n"
        )
        if self.ledger.check_mode:
            return
        kernel = self._targets()[0]
        self.loader.unload(OWN_MODULES)
        self.ledger.put("marks", "runfile", True)
        other = [f"--kernel-name={kernel}"] if kernel != self.running else []
        # The installer builds with cc, whatever built the kernel.
        compiler = kernel_build("/", kernel)["compiler"]
        env = {"CC": compiler} if compiler and shutil.which(compiler, path=self.shell.env["PATH"]) else {}
        # It unpacks more than a /tmp in memory may hold.
        with scratch_folder("/var/tmp") as folder:
            output = self.shell.attempt(["sh", runfile, *options, *other], folder, None, TMPDIR=str(folder), **env)[1]
        # Before R550 it reports a failure wherever the module cannot be loaded at once.
        if built_module("/", kernel)["driver"] != version:
            raise StepFailed(f"The runfile built no driver {version} for Linux {kernel}:\n{last_lines(output)}")

    def compile(self, branch: int, kind: str) -> str | None:
        """Make sure that each kernel has the module, and return its version. Check mode returns None."""
        if self.ledger.check_mode:
            # The headers may be among the packages that an earlier task would have installed.
            for kernel in target_kernels(kernels("/"), self.running) or [self.running]:
                if not _fits(built := built_module("/", kernel), branch, kind):
                    self._note_build(kernel, built, f"{kind} module of driver {branch}\n")
            return None
        # The running kernel comes last, so that its module's version is the one returned.
        versions = [self._compile_for(kernel, branch, kind) for kernel in reversed(self._targets())]
        return versions[-1]

    def configure(
        self, blocklist: str, persistence_unit: str, fabric: bool, nvlink_modules: str | None, parameters: str | None
    ) -> None:
        """Block the rival drivers and enable the services. Compile first, so that a failed build costs no display."""
        if self.ledger.record["marks"].get("adopted"):
            self.ledger.put("marks", "adopted", False)
        if self.ledger.write(BLOCKLIST, blocklist) | self._set_parameters(parameters):
            self.changed = True
            self._update_initramfs()
        # The plan may have had to guess, as only root can tell such a board.
        if nvlink_modules and has_nvlink5("/"):
            self.changed |= self.ledger.write(NVLINK_MODULES, nvlink_modules)
            fabric = True
        self.changed |= self.services.enable_persistence(persistence_unit)
        if fabric:
            self.changed |= self.services.enable_fabric_manager()

    def adopt(self, persistence_unit: str, parameters: str | None) -> None:
        """Set up a driver that somebody else installed. Its module stays loaded."""
        if self._set_parameters(parameters):
            self.changed = True
            self._update_initramfs()
        self.changed |= self.services.adopt_persistence(persistence_unit, bool(loaded_module("/")["version"]))

    def uninstall_runfile(self) -> None:
        """Make way for packages. A module that is in use stays loaded."""
        if not shutil.which("nvidia-uninstall", path=self.shell.env["PATH"]):
            return
        self.changed = True
        self.ledger.changes.note("NVIDIA driver", "installed from a runfile\n", None)
        if not self.ledger.check_mode:
            self.loader.unload(OWN_MODULES)
            self.shell.run(["nvidia-uninstall", "--silent"])
            self.ledger.put("marks", "runfile", False)

    def stop(self) -> None:
        """Unload the module, uninstall what a runfile installed, and unblock the rival drivers.

        An adopted driver goes on running, and only loses its parameters and persistence.
        """
        marks, has_settings = self.ledger.record["marks"], self.ledger.owns(BLOCKLIST) or self.ledger.owns(PARAMETERS)
        self.changed = True
        if marks.get("adopted"):
            self.services.give_up_persistence()
        elif holders := self.loader.holders():
            raise StepFailed(f"The driver cannot be removed under a running GPU job or display: {', '.join(holders)}.")
        elif not self.ledger.check_mode:
            self.loader.unload(OWN_MODULES)
        if marks.get("runfile"):
            self.uninstall_runfile()
        self.ledger.release(BLOCKLIST)
        self.ledger.release(PARAMETERS)
        if has_settings:
            self._update_initramfs()

    def _set_parameters(self, text: str | None) -> bool:
        """Return whether they changed. With None they stay as they are, and with no text they go."""
        if text is None:
            return False
        changed = self.ledger.write(PARAMETERS, text) if text.strip() else self.ledger.owns(PARAMETERS)
        if not text.strip():
            self.ledger.release(PARAMETERS)
        if changed and loaded_module("/")["version"] and not self.ledger.check_mode:
            write_atomically(RELOAD_FLAG, b"")
        return changed

    def _targets(self) -> list[str]:
        targets = target_kernels(kernels("/"), self.running)
        if not targets:
            raise StepFailed("No kernel here has its headers, so the driver cannot be built.")
        return targets

    def _compile_for(self, kernel: str, branch: int, kind: str) -> str | None:
        before = built_module("/", kernel)
        if _fits(before, branch, kind):
            return before["driver"]
        self.changed = True
        output = dkms.rebuild(self.shell, kernel)
        built = built_module("/", kernel)
        if not _fits(built, branch, kind):
            raise StepFailed(
                f"DKMS built no {kind} module of driver {branch} for Linux {kernel}:\n{last_lines(output)}"
            )
        self._note_build(kernel, before, _describe(built))
        return built["driver"]

    def _note_build(self, kernel: str, before: BuiltModule, after: str | None) -> None:
        self.changed = True
        self.ledger.changes.note(f"NVIDIA driver for Linux {kernel}", _describe(before), after)

    def _update_initramfs(self) -> None:
        """Rebuild the initramfs, which loads nouveau before the root file system's settings can be read."""
        has_tool = shutil.which("update-initramfs", path=self.shell.env["PATH"])
        if has_tool and any(Path("/boot").glob("initrd.img-*")) and not self.ledger.check_mode:
            self.shell.run(["update-initramfs", "-u", "-k", "all"])


def _describe(built: BuiltModule) -> str | None:
    return f"{built['kind']} module {built['driver']}\n" if built["driver"] else None


def _fits(built: BuiltModule, branch: int, kind: str) -> bool:
    return (built["driver"] or "").startswith(f"{branch}.") and built["kind"] == kind
