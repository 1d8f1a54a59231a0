"""Asks the solver for the driver that a fix installs."""

from __future__ import annotations

import shlex
from collections.abc import Sequence

from ...catalog.drivers import module_kind_options
from ...catalog.lookup import declared_distribution
from ...model.errors import BadInput, DlstackError
from ...model.platform import PLATFORM
from ...model.versions import numbers
from ...solver.clash import Unsolvable
from ...solver.driver import Driver, choose_driver
from ...solver.machine import machine_for
from ..clues import Clues
from ..context import Context
from ..findings import Step
from .fix import Fix, NoFix

# For a log that names neither.
_USUAL_OS = "ubuntu22.04"
_USUAL_GPU = "T4"
_DOWNLOAD = "Download this file from nvidia.com/drivers."


def driver_fix(clues: Clues, context: Context, upgrade: bool) -> Fix:
    """Return the fix that installs the right driver. With `upgrade`, it must be newer than the present one."""
    driver, facts = best_driver(clues, context), context.facts
    if not driver or not driver.version:
        raise NoFix
    branch = numbers(driver.version)[0]
    present = facts["module"]["version"] if facts else None
    if upgrade and present and branch <= numbers(present)[0]:
        raise NoFix
    gpu_is_known = facts or context.gpus or "gpu" in clues or "last_branch" in clues
    note = f"The driver for this GPU is branch {branch}, with the {driver.module} module." if gpu_is_known else ""
    if not context.has_apt or (not facts and "uses_rpm" in clues):
        return Fix([_runfile_step(driver)], f"{note} dlstack installs drivers only with apt. {_DOWNLOAD}")
    if facts and not upgrade and (kept := _foreign_driver(context)):
        note = f"dlstack leaves a driver that runs alone, so install it again. {_DOWNLOAD}"
        return Fix([_runfile_step(kept)], note)
    spec = f"driver=={branch}" if upgrade or "last_branch" in clues else "driver"
    return Fix([system_step(spec, context)], note)


def system_step(spec: str, context: Context) -> Step:
    return Step(context.with_host(shlex.join(["dlstack", "run", "--system", spec, "--no-stack"])), "dlstack")


def best_driver(clues: Clues, context: Context) -> Driver | None:
    """Return the driver that the solver would install if there were none."""
    last_branch = clues.get("last_branch")
    flags: dict[str, str | Sequence[str]] = {"system": f"driver<={last_branch}" if last_branch else "driver"}
    if not context.facts:
        flags |= {"gpu": context.gpus or _gpu_in(clues, context), "os": os_in(clues, context)}
    try:
        request = context.request(**flags)
        return choose_driver(request, machine_for(request, context.facts)._replace(driver=None))
    except (Unsolvable, DlstackError):
        return None


def _foreign_driver(context: Context) -> Driver | None:
    """Return the working driver if another installer put it there. `run` would keep it."""
    machine = machine_for(context.request(), context.facts)
    if not machine.driver or machine.state.driver_is_ours:
        return None
    return Driver("keep", machine.driver, machine.driver_module)


def _runfile_step(driver: Driver) -> Step:
    options = module_kind_options(numbers(driver.version or "0")[0], driver.module)
    runfile = f"NVIDIA-Linux-{PLATFORM.machine}-{driver.version}.run"
    return Step(shlex.join(["sudo", "sh", runfile, "--dkms", *options]))


def _gpu_in(clues: Clues, context: Context) -> str:
    """Return the GPU that a log names, or one whose last driver it names, or else a usual one."""
    if named := clues.get("gpu") or clues.get("driver_gpu"):
        return str(named)
    last_branch = clues.get("last_branch")
    alike = (gpu.name for gpu in context.catalog.gpus.values() if last_branch and gpu.last_branch == last_branch)
    return next(alike, _USUAL_GPU)


def os_in(clues: Clues, context: Context) -> str:
    """Return the distribution that a log names, or else the usual one."""
    try:
        return declared_distribution(str(clues.get("os", _USUAL_OS)), context.catalog)[0].id
    except BadInput:
        return _USUAL_OS
