"""Where a host can get a driver branch."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from ..model.drivers import DriverPackages
from ..model.errors import BadInput, listed
from ..model.layer_kinds import LAYER_KINDS
from ..model.platform import PLATFORM
from ..model.request import Request
from ..model.versions import numbers
from .machine import Machine

# "files" is no source of its own: it picks the runfile among the user's downloads.
DRIVER_SOURCES = tuple(source for source in LAYER_KINDS["driver"].sources if source != "files")
_NVLINK5_GENERATION = 10  # the compute capability of the B200 and the B300
_RUNFILE = re.compile(rf"NVIDIA-Linux-{PLATFORM.machine}-(\d{{3}}(?:\.\d+)+)[\w ()-]*\.run")


class Offer(NamedTuple):
    source: str
    version: str | None = None  # a runfile's; apt knows that of packages
    packages: DriverPackages | None = None
    download: Mapping[str, str] | None = None
    file: str | None = None

    @property
    def rank(self) -> tuple[int, int]:
        """Put the user's own file first, then packages, and only then an installer that apt knows nothing of."""
        kind = 0 if self.file else 1 if self.packages else 2
        return kind, DRIVER_SOURCES.index(self.source)


def has_nvlink5(machine: Machine) -> bool:
    """Where only root can tell the board's bridge from a network card, GPUs of that generation settle it."""
    if machine.state.nvlink5 is None:
        return any(numbers(gpu.capability)[0] == _NVLINK5_GENERATION for gpu in machine.gpus)
    return machine.state.nvlink5


def leaves_runfile(request: Request, machine: Machine) -> bool:
    """Tell whether packages are asked for on a host that has a runfile's driver."""
    return machine.state.runfile_driver and request.source_of("driver") in ("nvidia", "distribution")


def withdrawn_offers(branch: str, request: Request, machine: Machine) -> list[Offer]:
    """Return the packages that once held a branch. They still serve a host that has them."""
    return [
        Offer(packages.origin, packages=packages)
        for packages in request.catalog.driver_packages.values()
        if branch in packages.withdrawn.get(machine.system.id, "").split()
    ]


def offers(branch: str, module: str, request: Request, machine: Machine) -> list[Offer]:
    asked = request.source_of("driver")
    if asked not in ("auto", "files", *DRIVER_SOURCES):
        raise BadInput(f"The driver cannot come from {asked}. Its sources are {listed(DRIVER_SOURCES)}.")
    found = [
        Offer(packages.origin, packages=packages)
        for packages in request.catalog.driver_packages.values()
        if branch in packages.systems.get(machine.system.id, "").split() and getattr(packages, module)
    ]
    given = [match for match in map(_RUNFILE.fullmatch, request.files) if match and match[1].startswith(f"{branch}.")]
    found += [Offer("runfile", m[1], file=m[0]) for m in sorted(given, key=lambda m: numbers(m[1]), reverse=True)]
    known = request.catalog.drivers.get(branch)
    if known and known.runfile and (match := _RUNFILE.search(known.runfile["url"])):
        found.append(Offer("runfile", match[1], download=known.runfile))
    if asked != "auto":
        return [offer for offer in found if offer.source == asked or (asked == "files" and offer.file)]
    state = machine.state
    # A runfile and packages overwrite each other's files, so whichever is there stays.
    if state.runfile_driver or state.driver_packages:
        found = [offer for offer in found if (offer.source == "runfile") == state.runfile_driver]
    if state.nvswitch:
        found = [offer for offer in found if offer.packages and offer.packages.fabric] or found
    if has_nvlink5(machine):
        found = [offer for offer in found if offer.packages and offer.packages.nvlink5] or found
    return [offer for offer in found if machine.nvidia_answers or offer.source == "distribution" or offer.file]
