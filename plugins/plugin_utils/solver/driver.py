"""Keeps the driver that works, or chooses the branch and module kind that every GPU takes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ..catalog.lookup import EXTEND
from ..model.drivers import DriverBranch
from ..model.errors import BadInput, listed
from ..model.plan import PlannedDriver
from ..model.request import Request
from ..model.spec import Spec
from ..model.versions import at_least, numbers
from .clash import Clash, Unsolvable, judge, rule
from .kernels import KernelFit, kernel_fit
from .machine import Machine
from .offers import Offer, leaves_runfile, offers, withdrawn_offers

_STATUS_ORDER = ("long-term", "production", "feature", "ended")
_OPEN_MODULE_KERNEL = "4.15"


class Driver(NamedTuple):
    action: Literal["install", "keep", "none"]
    version: str | None = None  # also under "none", where stacks are fitted to a declared GPU's best driver
    module: str | None = None
    notes: tuple[str, ...] = ()
    forced: tuple[Clash, ...] = ()
    offer: Offer | None = None  # where it is to come from
    must_move: bool = False  # the installed release of its branch does not build on a kernel of the host's

    def as_json(self) -> PlannedDriver:
        if self.action == "none" or not self.version:
            return {"action": "none", "branch": None, "module": None, "version": None}
        branch = numbers(self.version)[0]
        return {"action": self.action, "branch": branch, "module": self.module, "version": self.version}


@rule("driver-too-old")
def driver_too_old(branch: DriverBranch, machine: Machine) -> Iterator[str]:
    for gpu in machine.gpus:
        if not at_least(branch.newest, gpu.first_driver):
            yield f"Driver {branch.newest} is too old for the {gpu.name}, which needs {gpu.first_driver} or later."


@rule("driver-too-new")
def driver_too_new(branch: DriverBranch, machine: Machine) -> Iterator[str]:
    for gpu in machine.gpus:
        if gpu.last_branch and int(branch.branch) > int(gpu.last_branch):
            yield f"Driver {branch.newest} no longer supports the {gpu.name}, whose last branch is {gpu.last_branch}."


@rule("module-kind")
def module_kind(branch: DriverBranch, machine: Machine) -> Iterator[str]:
    if not _modules(branch, machine):
        needs = [
            f"the {gpu.name} works only with the {gpu.modules[0]} one" for gpu in machine.gpus if not gpu.modules[1:]
        ]
        if len(branch.modules) == 1:
            needs.append(f"driver {branch.branch} has only the {branch.modules[0]} one")
        if not at_least(machine.system.kernel, _OPEN_MODULE_KERNEL):
            needs.append(f"the open one needs Linux {_OPEN_MODULE_KERNEL}")
        yield f"A host loads one kind of kernel module, but {listed(needs)}."


@rule("kernel-too-old")
def kernel_too_old(branch: DriverBranch, machine: Machine) -> Iterator[str]:
    system = machine.system
    if branch.min_kernel and not at_least(system.kernel, branch.min_kernel):
        yield f"Driver {branch.branch} needs Linux {branch.min_kernel}, and {system.name} has {system.kernel}."


_SUITS_THE_GPUS = (driver_too_old, driver_too_new, module_kind)
RULES = (*_SUITS_THE_GPUS, kernel_too_old)


def choose_driver(request: Request, machine: Machine) -> Driver:
    wanted = request.layer("driver")
    if not machine.gpus:
        if wanted and wanted not in request.implied:
            raise Unsolvable(Clash("driver-needs-gpu", "--system driver needs a GPU. Declare one with --gpu.", False))
        return Driver("keep", machine.driver, machine.driver_module) if machine.driver else Driver("none")
    is_ours = bool(wanted) and not request.driver and machine.state.driver_is_ours
    if wanted and is_ours and (ours := _installed_by_us(wanted, request, machine)):
        return ours
    if not is_ours and (kept := _somebody_elses(wanted, request, machine)):
        return kept
    if machine.driver and (request.driver or machine.system.driver):
        reason = f"Driver {machine.driver} must stay on this host, so --system {wanted} cannot be met."
        raise Unsolvable(Clash("driver-stays", reason, False))
    driver = _best(wanted or (Spec("driver") if machine.gpu_found else None), request, machine)
    if wanted or machine.described:
        return driver
    if machine.driver_remedy:
        raise Unsolvable(Clash("driver-missing", f"{machine.driver_fault}. {machine.driver_remedy}", False))
    if machine.gpu_found:
        reason = (
            f"This host has an NVIDIA GPU ({listed(gpu.name for gpu in machine.gpus)}) but no working driver: "
            f"{machine.driver_fault}. Add --system driver, which installs branch {driver.as_json()['branch']} with "
            f"the {driver.module} module and needs root."
        )
        raise Unsolvable(Clash("driver-missing", reason, False))
    return Driver("none", driver.version, forced=driver.forced)


def _somebody_elses(wanted: Spec | None, request: Request, machine: Machine) -> Driver | None:
    """Return the driver that dlstack did not install, if it works and is to stay."""
    state = machine.state
    if not machine.driver and not machine.gpu_found and wanted and (request.adopt or state.driver_is_adopted):
        # With no GPU to run, as in an image, a module that is built has to do.
        machine = machine._replace(driver=state.built_driver, driver_module=state.built_kind)
    if not machine.driver or (wanted and not wanted.allows(machine.driver)):
        return None
    is_to_move_on = state.driver_is_adopted and request.upgrade and not request.adopt
    if wanted and not request.driver and (is_to_move_on or (request.adopt and leaves_runfile(request, machine))):
        return None
    return _keep(machine.driver, request, machine)


def _installed_by_us(wanted: Spec, request: Request, machine: Machine) -> Driver | None:
    """Return the driver that an earlier run chose, loaded or not, for as long as it meets the request."""
    layer = machine.state.layer("driver")
    source = layer["source"] if layer else None
    if not layer or not source or request.source_of("driver") not in ("auto", source):
        return None
    module, built = layer["spec"]["module"], machine.state.built_driver
    version = built if built and numbers(built)[0] == numbers(layer["version"])[0] else layer["version"]
    branch = DriverBranch(str(numbers(version)[0]), version, "ended", (module,))
    fits = request.force or not judge(_SUITS_THE_GPUS, branch, machine)
    if not fits or not wanted.allows(version) or _asked_module(request) not in (None, module):
        return None
    # The source has served once, and must not give way to another because it is down today.
    found = offers(branch.branch, module, request, machine._replace(nvidia_answers=True))
    found += withdrawn_offers(branch.branch, request, machine)
    offer = next((offer for offer in found if offer.source == source), Offer(source, version))
    # A kernel that came in since may be one on which it cannot be built.
    known, state = request.catalog.drivers.get(branch.branch, branch), machine.state
    to_build = built != version or not state.is_built_for_next_boot(version)
    if to_build and not request.force and kernel_fit(known, version, offer, request, machine).clashes:
        return None
    return Driver("keep" if built == version else "install", version, module, offer=offer)


def _asked_module(request: Request) -> str | None:
    kind = request.settings.get("nvidia_driver_module") or "auto"
    if kind not in ("auto", "open", "proprietary"):
        raise BadInput(f"nvidia_driver_module must be auto, open or proprietary, not {kind!r}.")
    return None if kind == "auto" else str(kind)


def _keep(version: str, request: Request, machine: Machine) -> Driver:
    if machine.driver_seen_working:
        return Driver("keep", version, machine.driver_module)
    number = str(numbers(version)[0])
    branches = request.catalog.drivers
    nearest = max((key for key in branches if int(key) <= int(number)), key=int, default=min(branches, key=int))
    modules = (machine.driver_module,) if machine.driver_module else branches[nearest].modules
    branch = DriverBranch(number, version, "ended", modules)
    forced = _settled(judge(_SUITS_THE_GPUS, branch, machine), request)
    newer = int(number) > max(map(int, branches))
    notes = [f"The catalog lacks driver {number}. Best guess: it runs what {nearest} runs."] if newer else []
    return Driver("keep", version, next(iter(_modules(branch, machine)), None), tuple(notes), forced)


def _best(wanted: Spec | None, request: Request, machine: Machine) -> Driver:
    known = request.catalog.drivers
    branches = [branch for branch in known.values() if not wanted or wanted.allows(branch.branch)]
    if not branches:
        reason = f"{wanted} is not known. The catalog has the branches {listed(known)}; for another, {EXTEND}."
        raise Unsolvable(Clash("driver-known", reason, False))

    exact = [c.version for c in wanted.versions if c.operator == "==" and numbers(c.version)[1:]] if wanted else []
    asked = _asked_module(request)
    branches = [b._replace(modules=(asked,)) if asked in b.modules else b for b in branches]
    present = machine.driver or machine.state.driver_on_disk

    def version_of(branch: DriverBranch, offer: Offer | None) -> str:
        return (offer and offer.version) or (exact[0] if exact else branch.newest)

    def fit(branch: DriverBranch, offer: Offer | None) -> KernelFit:
        return kernel_fit(branch, version_of(branch, offer), offer, request, machine)

    def offered(branch: DriverBranch) -> list[tuple[str, Offer]]:
        """Return where each kind of module can be had, best first. Only a plan that will install it cares."""
        if not wanted:
            return []
        kinds = _modules(branch, machine) or branch.modules
        found = [(kind, offer) for kind in kinds for offer in offers(branch.branch, kind, request, machine)]
        usable = [row for row in found if not row[1].version or wanted.allows(row[1].version)]
        usable = [row for row in usable if asked in (None, row[0])]
        return sorted(usable, key=lambda row: (bool(fit(branch, row[1]).clashes), row[1].rank))

    def rank(branch: DriverBranch) -> tuple[int, ...]:
        best = next((offer for _, offer in offered(branch)), None)
        builds = fit(branch, best) if best else KernelFit()
        # One that is there but does not work is repaired, not replaced.
        stays = best is not None and present is not None and numbers(present)[0] == int(branch.branch)
        # Of the long-term branches the oldest is the best proven; of the others the newest has the most fixes.
        age = int(branch.branch) if branch.status == "long-term" else -int(branch.branch)
        obtainable = (best is None, bool(builds.clashes), not stays, best.rank[0] if best else 0, bool(builds.doubts))
        return len(judge(RULES, branch, machine)), *obtainable, _STATUS_ORDER.index(branch.status), age

    branch = min(branches, key=rank)
    clashes = judge(RULES, branch, machine)
    if clashes and not (wanted and wanted.versions) and not request.force and len(machine.gpus) > 1:
        needs = listed(f"the {gpu.name} ({_range(gpu.first_driver, gpu.last_branch)})" for gpu in machine.gpus)
        clashes = (Clash("one-driver", f"No one driver serves {needs}."), *clashes)
    module, offer = next(iter(offered(branch)), ((_modules(branch, machine) or branch.modules)[0], None))
    builds = fit(branch, offer)
    notes = [f"NVIDIA no longer updates driver {branch.branch}."] if branch.status == "ended" else []
    notes += builds.doubts
    if wanted:
        clashes += builds.clashes
    # Silence about the user's own runfile, or about the branch that was there, would look like a fault.
    for other in branches:
        for _, file in offered(other):
            if file.file and not builds.clashes:
                notes += [f"{file.file} is not used. {clash.reason}" for clash in fit(other, file).clashes[:1]]
    stale = _failures_of_installed(offer, request, machine) if wanted and not builds.clashes else ()
    notes += [f"{clash.reason} It is replaced." for clash in stale[:1]]
    forced = _settled(clashes, request)
    return Driver("install", version_of(branch, offer), module, tuple(dict.fromkeys(notes)), forced, offer, bool(stale))


def _failures_of_installed(offer: Offer | None, request: Request, machine: Machine) -> tuple[Clash, ...]:
    """Return why the release that is on disk cannot stay, if it is NVIDIA's own and fails on a kernel here."""
    version, layer = machine.state.driver_on_disk, machine.state.layer("driver")
    branch = request.catalog.drivers.get(str(numbers(version)[0])) if version else None
    source = layer["source"] if layer else offer and offer.source
    if not version or not branch or source == "distribution":
        return ()
    return kernel_fit(branch, version, None, request, machine).clashes


def _range(first: str, last: str | None) -> str:
    return f"up to branch {last}" if last else f"{first} or later"


def _settled(clashes: tuple[Clash, ...], request: Request) -> tuple[Clash, ...]:
    if clashes and not request.force:
        raise Unsolvable(*clashes)
    return clashes


def _modules(branch: DriverBranch, machine: Machine) -> list[str]:
    """Return the kinds that work, best first. NVIDIA advises the open one from R560, where it became the default."""
    order = ("open", "proprietary") if int(branch.branch) >= 560 else ("proprietary", "open")
    return [
        kind
        for kind in order
        if kind in branch.modules
        and all(kind in gpu.modules for gpu in machine.gpus)
        and (kind != "open" or at_least(machine.system.kernel, _OPEN_MODULE_KERNEL))
    ]
