"""The machine to plan for: what the probe found, overlaid with what the request declares."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ...module_utils.facts.places import SHARED_HOME
from ...module_utils.stacks.record import RECORD_FORMAT
from ..catalog.lookup import (
    EXTEND,
    declared_distribution,
    declared_gpu,
    gpu_by_capability,
    gpu_by_id,
    gpu_by_id_range,
    gpu_by_name,
)
from ..model.catalog import Catalog
from ..model.distributions import Distribution
from ..model.errors import Refusal
from ..model.facts import Facts
from ..model.gpu_facts import PciGpu, SmiGpu
from ..model.gpus import Gpu
from ..model.request import Request
from ..model.stack import StackRecord
from .gpu_trouble import cards_on_bus, driver_trouble, host_notes, why_no_gpu
from .host_system import host_system
from .state import State, state_from
from .usable_gpus import Card, access_of, select, withheld


class Machine(NamedTuple):
    system: Distribution
    gpus: tuple[Gpu, ...] = ()  # those to plan for
    left_out: tuple[Gpu, ...] = ()  # the host's others, which its driver must serve as well
    usable_gpus: tuple[Gpu, ...] = ()  # the host's own, on which the checks will run
    unusable: str | None = None  # why there are none, where the host has or may have a GPU
    described: bool = False  # no real host was looked at
    gpu_found: bool = False
    gpu_declined: bool = False
    driver: str | None = None  # a driver that works
    driver_module: str | None = None
    driver_seen_working: bool = False  # it was seen to run these very GPUs, whatever the catalog thinks
    driver_fault: str | None = None
    driver_remedy: str | None = None  # what to do about the fault, where installing a driver is not it
    home: str = "~/.local/share/dlstack"
    installed: Mapping[str, StackRecord | None] = {}
    lost_kernels: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    state: State = State()
    is_remote: bool = False  # it is not the controller, and so lacks a project's files
    nvidia_answers: bool = True  # until the host is seen not to reach it


def machine_for(request: Request, facts: Facts | None) -> Machine:
    catalog = request.catalog
    declared = None if request.gpus is None else tuple(declared_gpu(name, catalog) for name in request.gpus)
    machine = _probed(facts, request, declared) if facts else None
    if request.os:
        system, guess = declared_distribution(request.os, catalog)
        machine = machine._replace(system=system) if machine else Machine(system, described=True, driver=system.driver)
        machine = machine._replace(notes=(*machine.notes, *filter(None, [guess])))
    assert machine, "without facts, a request must describe its OS"
    if declared is not None:
        machine = machine._replace(gpus=declared, gpu_declined=not declared, driver_seen_working=False)
    if request.shared:
        # Other users cannot read a project in the administrator's home, so it is copied as to another host.
        machine = machine._replace(home=SHARED_HOME, is_remote=True)
    if request.driver:
        machine = machine._replace(driver=request.driver, driver_module=None, driver_seen_working=False)
    return machine._replace(notes=(*machine.notes, *(gpu.guess for gpu in machine.gpus if gpu.guess)))


def _probed(facts: Facts, request: Request, declared: tuple[Gpu, ...] | None) -> Machine:
    system = host_system(facts, request.catalog)
    running = facts["smi"]["gpus"] if facts["smi"] else []
    devices: Sequence[SmiGpu | PciGpu] = running or ([] if withheld(facts) else cards_on_bus(facts))
    driver = running[0]["driver"] if running else None
    if devices and not facts["smi"]:
        # Without nvidia-smi there is nothing to contradict a loaded module.
        driver = facts["module"]["version"]
    fault, remedy = driver_trouble(facts) if devices and not driver else (None, None)
    cards = _cards(devices, running, request.catalog, declared)
    selection = select(cards, access_of(facts), declared or ())
    unusable = why_no_gpu(facts, selection, declared)
    # A driver is the whole host's, so it is planned even for GPUs that this user's programs do not get.
    planned = selection.kept or (cards if request.layer("driver") else ())
    notes = [*(selection.notes() if selection.kept else ()), *host_notes(facts, request.catalog)]
    if unusable and declared is None and not planned:
        notes.insert(0, f"No GPU is planned for, as {unusable}. To build for one all the same, name it with --gpu.")
    return Machine(
        system=system,
        gpus=_models(planned),
        left_out=() if declared is not None else _models(card for card in cards if card not in planned),
        usable_gpus=_models(selection.kept),
        unusable=unusable,
        gpu_found=bool(devices),
        driver=driver,
        driver_module=facts["module"]["kind"],
        driver_seen_working=bool(running),
        driver_fault=fault,
        driver_remedy=remedy,
        home=facts["home"],
        is_remote=request.is_remote,
        installed=facts["stacks"],
        lost_kernels=tuple(facts.get("lost_kernels", ())),
        state=state_from(facts),
        nvidia_answers=facts.get("nvidia_answers", True),
        notes=() if declared == () else tuple(notes),
    )


def _cards(
    devices: Sequence[SmiGpu | PciGpu], running: Sequence[SmiGpu], catalog: Catalog, declared: tuple[Gpu, ...] | None
) -> list[Card]:
    cards = []
    for index, device in enumerate(devices if declared != () else ()):
        try:
            gpu = _identify(device, catalog)
        except Refusal:
            if not declared:
                raise
            gpu = declared[0]  # --gpu is how a user says what an unknown card is.
        cards.append(Card(gpu, running[index] if running else None))
    return cards


def _models(cards: Iterable[Card]) -> tuple[Gpu, ...]:
    return tuple({card.gpu.name: card.gpu for card in cards}.values())


def _identify(device: SmiGpu | PciGpu, catalog: Catalog) -> Gpu:
    name, capability = str(device.get("name", "")), str(device.get("capability") or "")
    gpu = gpu_by_id(device["id"], catalog) or gpu_by_name(name, catalog)
    if capability and (not gpu or gpu.capability != capability):
        return gpu_by_capability(capability, name, catalog)
    gpu = gpu or gpu_by_id_range(device["id"], catalog)
    if not gpu:
        raise Refusal(
            f"The GPU {name} (PCI id 10de:{device['id']}) is not known, nor is its generation. "
            f"Give its compute capability (--gpu sm_120), or {EXTEND}. With --gpu none you get a CPU stack.",
            ["gpu-known"],
        )
    return gpu


def with_all_gpus(machine: Machine) -> Machine:
    """Return the machine as its driver must serve it."""
    return machine._replace(gpus=tuple(dict.fromkeys((*machine.gpus, *machine.left_out))))


def readable(name: str, record: StackRecord | None) -> StackRecord | None:
    """Return a stack's record, or None if it is damaged. Refuse one from a later release, so as not to overwrite it."""
    if record and isinstance(record.get("format"), int) and record["format"] > RECORD_FORMAT:
        raise Refusal(f"The stack {name} was made by a later release of dlstack. Upgrade dlstack, or use --name.")
    whole = record and {"format", "choice", "versions", "recipe", "lock", "target", "command"} <= set(record)
    return record if whole else None
