"""Asks the solver for the stack or the driver that a fix names, so that no fix is a guess."""

from __future__ import annotations

import shlex
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..catalog.load import load_catalog
from ..catalog.lookup import declared_distribution
from ..inputs.arguments import command_for
from ..inputs.request import parse_request
from ..model.catalog import Catalog
from ..model.errors import BadInput, DlstackError, listed
from ..model.facts import Facts
from ..model.request import Request
from ..model.versions import numbers
from ..solver.clash import Unsolvable
from ..solver.driver import Driver, choose_driver
from ..solver.machine import machine_for
from ..solver.search import solve
from .clues import Clues

# For a log that names neither: the commonest system, and cards of three ages.
_USUAL_OS = "ubuntu22.04"
_USUAL_GPUS = ("T4", "P100", "K80")
_FIRST_WITH_MODULE_TYPE = 560
_DOWNLOAD = "Download this file from nvidia.com/drivers."
_SHOWN = {"torch": "torch", "mxnet": "MXNet", "chainer": "Chainer", "cuda": "CUDA", "python": "Python", "gcc": "gcc"}


@dataclass(frozen=True)
class Context:
    """Where the fix will be applied."""

    facts: Facts | None = None  # None for a log
    gpus: tuple[str, ...] = ()  # as declared with --gpu
    catalog_files: tuple[str, ...] = ()
    address: str | None = None  # of a remote host
    own_run: bool = False  # the log is that of a dlstack command

    @property
    def catalog(self) -> Catalog:
        return load_catalog(self.catalog_files)

    def request(self, **variables: Any) -> Request:
        profile = "colab" if self.facts and self.facts["colab"] else None
        given = {"catalog": self.catalog_files, "gpu": self.gpus, "profile": profile, **variables}
        return parse_request({f"dlstack_{name}": value for name, value in given.items()})

    def on(self, survey: Callable[[], Facts]) -> Context:
        """With a host's facts. Bad flags are refused first, since a survey takes a while."""
        self.request()
        return replace(self, facts=survey())

    def aimed(self, command: str) -> str:
        return f"{command} --host {shlex.quote(self.address)}" if self.address else command


def stack_command(words: Sequence[str], clues: Clues, setting: Context) -> tuple[str, str] | None:
    """The `dlstack run` command for these arguments and a sentence on what it installs; None unless it solves."""
    variables: dict[str, list[str]] = {}
    remaining = iter(words)
    for word in remaining:
        name, value = (word[2:], next(remaining)) if word.startswith("--") else ("specs", word)
        variables.setdefault(name, []).append(value)
    if "gpu" in clues and not setting.gpus:
        variables.setdefault("gpu", [str(clues["gpu"])])
    try:
        request = setting.request(**variables)
    except BadInput:
        return None
    for trial in _trials(request, clues, setting):
        try:
            versions = solve(trial, setting.facts).stacks[0].candidate.versions
        except (Unsolvable, DlstackError):
            continue
        held = listed(f"{label} {versions[name]}" for name, label in _SHOWN.items() if name in versions)
        sure = setting.facts or request.gpus
        return setting.aimed(command_for(request, "run")), f"The new stack has {held}." if sure else ""
    return None


def _trials(request: Request, clues: Clues, setting: Context) -> Iterator[Request]:
    """The request as it will be solved where it is typed."""
    if setting.facts:
        yield request
        if not (setting.facts["smi"] or {}).get("gpus") and (best := best_driver(clues, setting)):
            yield replace(request, driver=best.version)  # once the driver is mended
        return
    cuda = setting.catalog.cuda.get(str(clues.get("driver_cuda")))
    driver = str(clues["driver"]) if "driver" in clues else cuda.paired_driver if cuda else None
    for gpus in [request.gpus] if request.gpus is not None else [(name,) for name in _USUAL_GPUS]:
        yield replace(request, os=_os(clues, setting), gpus=gpus, driver=driver)


def best_driver(clues: Clues, setting: Context) -> Driver | None:
    """What the solver would install, were there no driver."""
    gpu = clues.get("gpu") or clues.get("driver_gpu")
    last = clues.get("last_branch")
    gpu = gpu or next((each.name for each in setting.catalog.gpus.values() if last and each.last_branch == last), None)
    declared = {} if setting.facts else {"gpu": setting.gpus or gpu or _USUAL_GPUS[0], "os": _os(clues, setting)}
    try:
        request = setting.request(system=f"driver<={last}" if last else "driver", **declared)
        return choose_driver(request, replace(machine_for(request, setting.facts), driver=None))
    except (Unsolvable, DlstackError):
        return None


def driver_command(clues: Clues, setting: Context, newer: bool) -> tuple[str, str] | None:
    """The command that installs the driver, and a sentence on the choice. `newer`: one that works must go."""
    driver = best_driver(clues, setting)
    if not driver or not driver.version:
        return None
    branch = numbers(driver.version)[0]
    present = setting.facts and setting.facts["module"]["version"]
    if newer and present and branch <= numbers(present)[0]:
        return None
    known = setting.facts or setting.gpus or not {"gpu", "last_branch"}.isdisjoint(clues)
    note = f"The driver for this GPU is branch {branch}, with the {driver.module} module." if known else ""
    if setting.facts and not setting.facts["apt"]:
        return _runfile(driver), f"{note} dlstack installs drivers only with apt. {_DOWNLOAD}"
    if setting.facts and not newer and (kept := _working_driver(setting)):
        return _runfile(kept), f"dlstack leaves a driver that runs alone, so install it again. {_DOWNLOAD}"
    return system_command(f"driver=={branch}" if newer or "last_branch" in clues else "driver", setting), note


def _working_driver(setting: Context) -> Driver | None:
    """Another installer's driver, which `run` would keep."""
    machine = machine_for(setting.request(), setting.facts)
    foreign = machine.driver and "driver" not in machine.state.ledgers
    return Driver("keep", machine.driver, machine.driver_module) if foreign else None


def _runfile(driver: Driver) -> str:
    typed = driver.module and numbers(driver.version or "0")[0] >= _FIRST_WITH_MODULE_TYPE
    kind = f" --kernel-module-type={driver.module}" if typed else ""
    return f"sudo sh NVIDIA-Linux-x86_64-{driver.version}.run --dkms{kind}"


def system_command(spec: str, setting: Context) -> str:
    return setting.aimed(shlex.join(["dlstack", "run", "--system", spec, "--no-stack"]))


def _os(clues: Clues, setting: Context) -> str:
    try:
        return declared_distribution(str(clues.get("os", _USUAL_OS)), setting.catalog)[0].id
    except BadInput:
        return _USUAL_OS
