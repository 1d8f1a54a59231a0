"""Judges whether a driver's module builds on the kernels that a host has, or is likely to get."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...module_utils.system.kernels import newest
from ..catalog.drivers import cloud_kernel
from ..model.drivers import DriverBranch
from ..model.request import Request
from ..model.versions import at_least, numbers, series
from .clash import Clash, judge, rule
from .machine import Machine
from .offers import Offer


class Target(NamedTuple):
    """A kernel that the module is to be built for."""

    version: str  # its stable release, or only its series
    is_certain: bool = True
    built: str | None = None  # the driver that is built for it already
    where: str = ""  # for prose


class Release(NamedTuple):
    branch: DriverBranch
    version: str


class KernelFit(NamedTuple):
    clashes: tuple[Clash, ...] = ()
    doubts: tuple[str, ...] = ()


def kernels_to_build_for(machine: Machine) -> list[str]:
    """Return the running kernel and the newest, of those that are installed. A container does not run its own."""
    state = machine.state
    releases = dict.fromkeys([state.kernel, newest(list(state.kernels))])
    return [release for release in releases if release and release in state.kernels]


def targets(request: Request, machine: Machine) -> list[Target]:
    state, system = machine.state, machine.system
    if releases := kernels_to_build_for(machine):
        return [Target(state.stable_release(release), built=state.kernels[release]["driver"]) for release in releases]
    if state.container:
        return [Target(_stock_kernel(request, machine), is_certain=False)]
    if not machine.described:
        return [Target(state.stable_release(system.kernel))]
    found = [Target(system.kernel)]
    if request.profile.playbook == "gce" and (cloud := cloud_kernel(system.id)):
        found.append(Target(cloud.version, is_certain=False, where=", which Compute Engine's image runs"))
    return found


@rule("kernel-too-new")
def kernel_too_new(release: Release, kernels: Sequence[Target]) -> Iterator[str]:
    for kernel in kernels:
        if kernel.is_certain and (reason := _failure(release, kernel)):
            yield reason


def kernel_fit(
    branch: DriverBranch, version: str, offer: Offer | None, request: Request, machine: Machine
) -> KernelFit:
    """Return what is known, and what is feared, of building a release from this offer."""
    # A module that is there outweighs the catalog.
    kernels = [kernel for kernel in targets(request, machine) if kernel.built != version]
    if offer and offer.source == "distribution":
        is_patched = bool(offer.packages and offer.packages.patched)
        limits = [branch.max_kernel, _stock_kernel(request, machine) if is_patched else None]
        beyond = _beyond(max(filter(None, limits), key=numbers) if branch.max_kernel else None, kernels)
        doubt = f"The distribution's driver {branch.branch} is not known to build on Linux {beyond}."
        return KernelFit(doubts=(doubt,) if beyond else ())
    release = Release(branch, version)
    if clashes := tuple(dict.fromkeys(judge([kernel_too_new], release, kernels))):
        return KernelFit(clashes)
    doubts = [_failure(release, kernel) for kernel in kernels] + [_coming_failure(release, k) for k in kernels]
    if beyond := _beyond(branch.max_kernel, kernels):
        doubts.append(
            f"NVIDIA's driver {branch.branch} is known to build only up to Linux {branch.max_kernel}: "
            f"on {beyond} it takes a distribution's patched package."
        )
    return KernelFit(doubts=tuple(filter(None, doubts))[:1])


def breaking_update(branch: DriverBranch, version: str, machine: Machine) -> str | None:
    """Return the stable release, yet to come in the newest installed kernel's series, on which a driver fails."""
    for kernel in kernels_to_build_for(machine)[-1:]:
        have = machine.state.stable_release(kernel)
        for first, _ in _faults(Release(branch, version)):
            if numbers(have)[2:] and series(first) == series(have) and not at_least(have, first):
                return first
    return None


def _faults(release: Release) -> Iterator[tuple[str, str]]:
    """Yield the first kernel of each fault that this release has, and a sentence on the release that mends it."""
    for entry in release.branch.fails_on:
        first, _, fixed_in = entry.partition(" before ")
        if not fixed_in:
            yield first, ""
        elif not at_least(release.version, fixed_in):
            yield first, f" Driver {fixed_in} and later do."


def _failure(release: Release, kernel: Target) -> str | None:
    for first, remedy in _faults(release):
        have, start = numbers(kernel.version), numbers(first)
        # A stable release's fault holds for the rest of its series, and a series' fault for all later ones.
        if have >= start and (len(start) < 3 or have[:2] == start[:2]):
            return f"NVIDIA's driver {release.version} does not build on Linux {kernel.version}{kernel.where}.{remedy}"
    return None


def _coming_failure(release: Release, kernel: Target) -> str | None:
    """The headers' meta-package brings the series' newest stable release, at once or with the next upgrade."""
    for first, remedy in _faults(release):
        if series(first) == series(kernel.version):
            return (
                f"NVIDIA's driver {release.version} does not build on Linux {first} and later, which updates of "
                f"Linux {series(first)} bring.{remedy}"
            )
    return None


def _beyond(limit: str | None, kernels: Sequence[Target]) -> str | None:
    later = (kernel.version for kernel in kernels if limit and not at_least(limit, series(kernel.version)))
    return next(later, None)


def _stock_kernel(request: Request, machine: Machine) -> str:
    return request.catalog.distributions.get(machine.system.id, machine.system).kernel
