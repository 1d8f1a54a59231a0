"""Plans for a working driver that dlstack did not install: says what is unprotected, or adopts it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ..model.layer import Layer
from ..solver.kernels import breaking_update
from ..solver.offers import offers
from ..solver.state import State
from .driver_packages import FAMILY, header_packages, named
from .driver_parameters import has_its_parameters
from .layer import LayerContext, planned_layer

_SOURCE = "installed"


def foreign_driver(context: LayerContext, spec: dict[str, Any], notes: Sequence[str]) -> Layer:
    request, state, version = context.request, context.machine.state, context.driver.version
    assert version
    notes = [*notes, *_unmet_settings(context, spec)]
    if not (state.driver_on_disk or state.runfile_driver):
        # As in a container or WSL2, or on a host that was only described.
        if request.adopt:
            notes.append(f"There is nothing to adopt: driver {version} is not installed on this system itself.")
        return planned_layer("driver", version, None, "keep", spec, notes=notes)
    if not (request.adopt or state.driver_is_adopted):
        return planned_layer("driver", version, None, "keep", spec, notes=[*notes, *_unprotected(context)])
    spec |= {"module": state.built_kind or spec["module"], "dkms": _is_built_by_dkms(state)}
    notes += _beyond_adoption(context)
    notes += _coming_kernel(context)
    if _in_order(context, spec):
        if gaps := list(_gaps(context)):
            notes.append(f"Driver {version} is adopted, but {'; '.join(gaps)}.")
        return planned_layer("driver", version, _SOURCE, "keep", spec, notes=notes)
    return planned_layer("driver", version, _SOURCE, "adopt", {**spec, "apt": _apt(context)}, notes=notes)


def _is_built_by_dkms(state: State) -> bool:
    return bool(state.upkeep.get("dkms") or state.driver_packages)


def _can_be_pinned(state: State) -> bool:
    return bool(state.driver_packages) and not state.runfile_driver


def _in_order(context: LayerContext, spec: Mapping[str, Any]) -> bool:
    state, version = context.machine.state, context.driver.version or ""
    layer = state.layer("driver")
    if not (state.driver_is_adopted and layer and state.ledgers["driver"]["intact"] and layer["version"] == version):
        return False
    built = not spec["dkms"] or state.is_built_for_next_boot(version)
    persists = state.upkeep.get("persistence") or not state.upkeep.get("has_persistence_daemon")
    return bool(built and persists and has_its_parameters(state, spec))


def _apt(context: LayerContext) -> dict[str, Any]:
    """Return the apt module's `hold`, and the packages to add beside what it holds."""
    state, headers = context.machine.state, []
    for name in _lacking_headers(context):
        # Those of the kernel that is installed: a later kernel's would have the driver built for nothing.
        version = state.packages.get(name.replace("headers", "image", 1))
        headers.append(f"{name}={version}" if version else name)
    family = FAMILY if _can_be_pinned(state) else ()
    return {
        "hold": {"family": family, "release": state.driver_on_disk or context.driver.version},
        "optional": [*headers, *_persistence_packages(context)],
    }


def _lacking_headers(context: LayerContext) -> list[str]:
    state = context.machine.state
    return [
        name for name in header_packages(context.machine) if _is_built_by_dkms(state) and name not in state.packages
    ]


def _persistence_packages(context: LayerContext) -> list[str]:
    """Return those that go with the installed packages' names. A runfile has the daemon itself."""
    state = context.machine.state
    for known in context.request.catalog.driver_packages.values():
        if _can_be_pinned(state) and state.driver_packages.keys() & named([*known.proprietary, *known.open], context):
            return [name for name in named(known.persistence, context) if name not in state.packages]
    return []


def _gaps(context: LayerContext) -> Iterator[str]:
    """Yield what adoption would mend."""
    state = context.machine.state
    if _can_be_pinned(state) and not state.driver_is_adopted and not state.driver_packages.keys() <= {*state.on_hold}:
        yield "`apt upgrade` may replace it under running jobs"
    if headers := _lacking_headers(context):
        yield f"a new kernel would get no module, as {' and '.join(headers)} is not installed"
    if not state.upkeep.get("persistence"):
        yield "no daemon keeps the GPUs in persistence mode"


def _unprotected(context: LayerContext) -> Iterator[str]:
    if not context.machine.state.apt:
        return
    if gaps := list(_gaps(context)):
        yield (
            f"Driver {context.driver.version} was not installed by dlstack, and is unprotected: {'; '.join(gaps)}. "
            "With --adopt, dlstack mends that and does not reinstall it."
        )
    yield from _beyond_adoption(context)


def _beyond_adoption(context: LayerContext) -> Iterator[str]:
    state = context.machine.state
    if state.runfile_driver:
        risk = "" if _is_built_by_dkms(state) else " It is not registered with DKMS, so a new kernel gets no module."
        yield f"The driver is from a runfile, which apt knows nothing of.{risk}{_move_to_packages(context)}"
    elif not _is_built_by_dkms(state):
        yield "The driver's modules come built with each kernel. It stays unpinned, or a new kernel would lack them."


def _move_to_packages(context: LayerContext) -> str:
    """Name the source that has this branch, or else the first that has any."""
    request, machine, driver = context.request, context.machine, context.driver
    bare = machine._replace(state=machine.state._replace(runfile_driver=False))
    for branch in ((driver.version or "").partition(".")[0], *request.catalog.drivers):
        for offer in offers(branch, driver.module or "proprietary", request, bare):
            if offer.packages:
                return f" To replace it by packages in one step, add: --adopt --system-source driver={offer.source}"
    return ""


def _coming_kernel(context: LayerContext) -> Iterator[str]:
    """The pin also holds back the release that would build on it. A distribution's package may be mended already."""
    version, machine = context.driver.version or "", context.machine
    branch = context.request.catalog.drivers.get(version.partition(".")[0])
    if branch and _can_be_pinned(machine.state) and (kernel := breaking_update(branch, version, machine)):
        yield (
            f"Driver {version} may not build on Linux {kernel} and later, which the kernel's updates will bring. "
            "To move to its branch's newest release: dlstack run --no-stack --system driver --upgrade"
        )


def _unmet_settings(context: LayerContext, spec: Mapping[str, Any]) -> Iterator[str]:
    request, state = context.request, context.machine.state
    if spec.get("parameters") and not (request.adopt or state.driver_is_adopted):
        yield "nvidia_driver_module_parameters is not used, as the driver is not dlstack's. Add --adopt."
    if request.desktop and not state.upkeep.get("desktop"):
        yield "The desktop libraries are not added, as dlstack did not install this driver."
