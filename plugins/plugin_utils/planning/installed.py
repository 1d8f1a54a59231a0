"""Describes the stacks that a host already has, in the plan's shape."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from ...module_utils.facts.places import SHARED_HOME, overlay_path
from ..model.errors import Refusal, no_such_stack, not_your_stack
from ..model.facts import Facts
from ..model.layer import Layer
from ..model.layer_kinds import LAYER_KINDS
from ..model.plan import Plan
from ..model.request import Request
from ..model.stack import OtherStacks, PlannedGpu, Recipe, Stack, Target, with_its_project
from ..solver.driver import Driver
from ..solver.machine import Machine, machine_for, readable
from ..solver.stack import new_stack, planned_gpus, stack_faults
from .host import describe

_NO_OTHERS: OtherStacks = {"overlays": {}, "shared": {}, "lost_kernels": []}


def installed_plan(request: Request, facts: Facts, names: Sequence[str], others: OtherStacks | None = None) -> Plan:
    """Describe the named stacks or, with no names, every stack and system layer. `others` count as stacks too."""
    machine = machine_for(request, facts)
    layers = [] if names else _installed_layers(machine)
    driver = Driver("keep" if machine.driver else "none", machine.driver, machine.driver_module)
    for layer in layers:
        if layer["name"] == "driver":
            layer["version"] = machine.driver or machine.state.built_driver or layer["version"]
            driver = Driver("keep", layer["version"], layer["spec"]["module"])
    gpus = planned_gpus(machine.gpus) if request.gpus != () else _gpus_left_alone(request, facts)
    stacks = _all_stacks(request, machine, gpus, others or _NO_OTHERS, names)
    return {
        **describe(machine),  # type: ignore[typeddict-item]  # mypy fears that it holds `forced`.
        "driver": driver.as_json(),
        "system": {layer["name"]: layer["version"] for layer in layers if layer["name"] != "driver"},
        "layers": layers,
        "stacks": stacks,
        "notes": list(machine.notes),
        "archive": None,
        "problems": [],
    }


def _all_stacks(
    request: Request, machine: Machine, gpus: list[PlannedGpu], others: OtherStacks, names: Sequence[str]
) -> list[Stack]:
    """A name stands for the user's own stack, else for their overlay, else for a shared stack. The rest are hidden."""
    shared = machine._replace(home=SHARED_HOME, installed=others["shared"], lost_kernels=tuple(others["lost_kernels"]))

    def own(name: str) -> Stack:
        return _installed_stack(name, request, machine, gpus)

    def of_everyone(name: str) -> Stack:
        return _installed_stack(name, request, shared, gpus)

    def overlay(name: str) -> Stack:
        found = others["overlays"][name]
        records = next((home.installed for home in (machine, shared) if home.home == found["home"]), {})
        alone = machine._replace(installed={name: records.get(found["stack"])}, lost_kernels=())
        stack = _installed_stack(name, request, alone, gpus)
        return {**stack, "path": overlay_path(machine.home, name), "command": found["command"], "overlay": found}

    kinds = ((machine.installed, own), (others["overlays"], overlay), (others["shared"], of_everyone))
    entries = [(name, described) for there, described in kinds for name in there]
    winners = dict(reversed(entries))
    for name in names:
        if name not in winners:
            raise no_such_stack(name, machine.home, sorted(winners))
    if names:
        return [winners[name](name) for name in names]
    return [made(name) if winners[name] is made else {**made(name), "hidden": True} for name, made in entries]


def _gpus_left_alone(request: Request, facts: Facts) -> list[PlannedGpu]:
    """Return the host's GPUs where the request declines them, as `list` does. A stack's faults on them still stand."""
    try:
        return planned_gpus(machine_for(replace(request, gpus=None), facts).gpus)
    except Refusal:
        return []


def _installed_layers(machine: Machine) -> list[Layer]:
    return [
        # A ledger may be older than the key `role`.
        {**layer, "role": kind.role, "action": "keep", "notes": []}
        for kind in LAYER_KINDS.values()
        if (layer := machine.state.layer(kind.name))
    ]


def _installed_stack(name: str, request: Request, machine: Machine, gpus: list[PlannedGpu]) -> Stack:
    """Describe a stack. Its checks expect the GPUs declared now, or else the real ones, or else its own."""
    record = readable(name, machine.installed[name])
    built_for: Target = record["target"] if record else {"gpus": [], "gpu_declined": False, "forced": False}
    target: Target = {
        "gpus": planned_gpus(machine.gpus) or built_for["gpus"],
        "gpu_declined": machine.gpu_declined or (built_for["gpu_declined"] and not request.gpus),
        "forced": built_for["forced"],
    }
    stack = new_stack(
        name,
        machine,
        request.catalog,
        versions=record["versions"] if record else {},
        builds=record["choice"]["builds"] if record else [],
        source=record.get("source") if record else None,
        # Without a record the check `files` fails first, so nothing reads the rest of the recipe.
        recipe=record["recipe"] if record else cast(Recipe, {"nvcc": False, "archs": []}),
        target=target,
        command=record["command"] if record else None,
    )
    if record:
        stack = with_its_project(stack, record)
    conda = stack["recipe"].get("conda", [])
    return {**stack, "known_faults": stack_faults(stack["versions"], conda, gpus or built_for["gpus"], request.catalog)}


def require_own_stack(name: str, facts: Facts, others: OtherStacks) -> None:
    """Raise BadInput, with what to do instead, if the name stands for an overlay or a shared stack."""
    if name not in facts["stacks"] and (name in others["overlays"] or name in others["shared"]):
        raise not_your_stack(name, is_an_overlay=name in others["overlays"])
