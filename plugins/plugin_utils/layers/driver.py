"""Plans the driver: whether it stays, its packages or runfile, and what stands in the way."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from ..catalog.drivers import module_kind_options
from ..model.layer import Layer
from ..model.platform import PLATFORM
from ..model.versions import numbers
from ..solver.machine import Machine
from ..solver.offers import Offer, has_nvlink5, leaves_runfile, withdrawn_offers
from ..solver.state import State
from .driver_adoption import foreign_driver
from .driver_packages import build_tools, driver_packages, named
from .driver_parameters import has_its_parameters, parameters_spec
from .layer import LayerContext, nvidia_url, planned_layer

_SUBNET_MANAGER = "nvlsm"
_DISK, _MEMORY = {"/usr": 1500, "/var": 1500}, 900
BESIDE_A_LOADED_MODULE = "--allow-installation-with-running-driver"


def layers(context: LayerContext) -> Iterator[Layer]:
    driver, machine, request = context.driver, context.machine, context.request
    state, offer = machine.state, driver.offer
    if not request.layer("driver") or not driver.version or not machine.gpus:
        return
    fabric = state.nvswitch or bool(state.nvlink5)
    spec: dict[str, Any] = {"branch": numbers(driver.version)[0], "module": driver.module, "fabric": fabric}
    spec |= parameters_spec(context)
    if not offer and driver.action == "keep":
        yield foreign_driver(context, spec, _nvlink5_notes(machine))
    elif not offer:
        yield planned_layer("driver", driver.version, None, spec=spec, problems=(_unobtainable(context),))
    elif driver.action == "keep" and not (request.upgrade and offer.packages) and _in_order(context, offer, spec):
        yield planned_layer("driver", driver.version, offer.source, "keep", spec, notes=_nvlink5_notes(machine))
    else:
        yield _installation(context, offer, spec)


def _installation(context: LayerContext, offer: Offer, spec: dict[str, Any]) -> Layer:
    driver, machine, request = context.driver, context.machine, context.request
    state, is_new = machine.state, driver.action == "install"
    assert driver.version
    # A workstation must not lose its display to a change of driver.
    desktop = request.desktop or state.upkeep.get("desktop", False)
    spec["apt"] = driver_packages(context, offer.packages, desktop) if offer.packages else build_tools(context)
    runs_installer = not offer.packages and (is_new or _lacks_desktop(context))
    if runs_installer:
        spec["runfile"] = _runfile(context, offer, desktop)
    notes = [f"Driver {machine.driver} makes way for {driver.version}."] if machine.driver and is_new else []
    if offer.packages and state.runfile_driver:
        spec["replaces_runfile"] = True
        notes.append("Once the packages are downloaded, nvidia-uninstall removes the runfile's driver.")
    if state.secure_boot and not state.container:
        # A driver that works is left as it is until the firmware would accept its successor.
        spec["secure_boot"] = {"enrol_first": bool(machine.driver)}
    automatic = request.source_of("driver") == "auto" and is_new
    address = next((source["key"] for source in spec["apt"].get("sources", ())), spec.get("runfile", {}).get("url"))
    return planned_layer(
        "driver",
        driver.version,
        offer.source,
        spec=spec,
        notes=notes,
        problems=tuple(_problems(context, offer, runs_installer)),
        disk=_DISK if is_new else {},
        memory=_MEMORY,
        licence=f"The runfile of driver {driver.version}" if runs_installer else None,
        probe_url=address if automatic and not (state.driver_is_ours and state.layer("driver")) else None,
    )


def _in_order(context: LayerContext, offer: Offer, spec: Mapping[str, Any]) -> bool:
    state = context.machine.state
    layer = state.layer("driver")
    running = not context.machine.gpu_found or context.machine.driver == context.driver.version
    fabric = not (state.nvswitch or state.nvlink5) or "nvidia-fabricmanager" in state.services
    built = state.is_built_for_next_boot(context.driver.version or "")
    # 0.1.0 left out the persistence daemon's library on Ubuntu, and all that an NVLink 5 board needs.
    names = [name for name in offer.packages.libraries if "cfg1" in name] if offer.packages else []
    if offer.packages and offer.packages.nvlink5 and has_nvlink5(context.machine):
        names.append(_SUBNET_MANAGER)
    whole = all(name in state.packages for name in named(names, context)) and not _lacks_desktop(context)
    is_set_up = fabric and built and whole and _may_be_loaded(context.machine) and has_its_parameters(state, spec)
    return bool(layer and state.ledgers["driver"]["intact"] and running and is_set_up)


def _may_be_loaded(machine: Machine) -> bool:
    """Tell whether Secure Boot is known to let the module in. Only root can read the firmware's keys."""
    state, layer = machine.state, machine.state.layer("driver")
    if not state.secure_boot or state.container or machine.driver:
        return True
    return bool(layer and "secure_boot" in layer["spec"] and not state.upkeep.get("awaits_enrolment"))


def _lacks_desktop(context: LayerContext) -> bool:
    return context.request.desktop and not context.machine.state.upkeep.get("desktop")


def _nvlink5_notes(machine: Machine) -> list[str]:
    if not has_nvlink5(machine) or _SUBNET_MANAGER in machine.state.packages:
        return []
    return [
        f"This host {'has' if machine.state.nvlink5 else 'seems to have'} an NVLink 5 board, and no {_SUBNET_MANAGER} "
        "package. CUDA does not start there without that, Fabric Manager and the kernel module ib_umad."
    ]


def _runfile(context: LayerContext, offer: Offer, desktop: bool) -> dict[str, Any]:
    branch, kind = numbers(offer.version or "0")[0], context.driver.module
    options = ["--silent", "--dkms", *(() if desktop else ["--no-opengl-files"]), "--no-nouveau-check", "--no-x-check"]
    if branch >= 550:
        options += ["--skip-module-load", BESIDE_A_LOADED_MODULE]
    options += module_kind_options(branch, kind)
    if offer.download:
        where: Mapping[str, str] = {**offer.download, "url": nvidia_url(context.request, offer.download["url"])}
    else:
        where = {"file": f"{context.request.files_folder}/{offer.file}"}
    return {**where, "options": options}


def _problems(context: LayerContext, offer: Offer, runs_installer: bool) -> Iterator[str]:
    state: State = context.machine.state
    if state.container and context.machine.gpu_found:
        yield "This is a container, whose GPU is run by its host's driver. Install the driver on the host."
    if _would_reinstall_unasked(context):
        yield (
            f"--adopt takes a driver that works, and {state.driver_on_disk} does not. `dlstack doctor` looks for the "
            "cause. Without --adopt, dlstack repairs the driver."
        )
    if not offer.packages and state.driver_packages:
        names = " ".join(state.driver_packages)
        yield f"A runfile would clash with the packaged driver that is here. Remove it first: sudo apt purge {names}"
    if runs_installer and not (offer.file or offer.download):
        yield _unobtainable(context)
    if state.nvswitch and not (offer.packages and offer.packages.fabric):
        yield (
            "This host has an NVSwitch, whose GPUs need Fabric Manager at the driver's very version. That source has "
            "none: use --system-source driver=nvidia."
        )


def _would_reinstall_unasked(context: LayerContext) -> bool:
    """Tell whether the driver that is to be adopted is the one that was asked for, but is broken."""
    request, machine = context.request, context.machine
    wanted, present = request.layer("driver"), machine.state.driver_on_disk
    if not request.adopt or machine.driver or machine.state.driver_is_ours or leaves_runfile(request, machine):
        return False
    return bool(wanted and present and wanted.allows(present))


def _unobtainable(context: LayerContext) -> str:
    driver, asked = context.driver, context.request.source_of("driver")
    where = "No source that dlstack knows has" if asked == "auto" else f"The source {asked} lacks"
    silent = "" if context.machine.nvidia_answers else " NVIDIA's site does not answer this host."
    flag = "" if asked in ("auto", "runfile", "files") else " --system-source driver=runfile"
    if withdrawn_offers(str(numbers(driver.version or "0")[0]), context.request, context.machine):
        silent = f" The distribution's packages of that name now install a later branch.{silent}"
    return (
        f"{where} driver {driver.version} with the {driver.module} module for {context.machine.system.name}.{silent} "
        f"Get NVIDIA-Linux-{PLATFORM.machine}-{driver.version}.run from https://www.nvidia.com/drivers, and give its "
        f"folder with --files{flag}."
    )
