"""The solver's front door: a host's plan as JSON, or a refusal with advice."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from ..layers.planner import narrowed, planned_layers, release_archive
from ..layers.preflight import wrong_profile
from ..locks.compatibility import locked_stacks, with_locked_gpus
from ..model.errors import BadInput
from ..model.facts import Facts
from ..model.request import Request
from ..solver.clash import Clash, Unsolvable
from ..solver.machine import Machine, machine_for
from ..solver.notebook import runtime_notes
from ..solver.search import solve
from .refusal import explained_refusal
from .stacks import planned_stack


def make_plan(request: Request, facts: Facts | None) -> dict[str, Any]:
    """With no facts, the request's --os describes a bare host."""
    request = with_locked_gpus(request, facts)
    notes = runtime_notes(request, facts, gpu_found=bool(facts) and machine_for(request, facts).gpu_found)
    try:
        solution = solve(narrowed(request, facts), facts)
    except Unsolvable:
        # An old profile's toolkit clashes with any newer system, but the cause is the profile.
        wrong = wrong_profile(request, machine_for(request, facts))
        raise (BadInput(wrong) if wrong else explained_refusal(request, facts)) from None
    machine, driver = solution.machine, solution.driver
    layers = planned_layers(request, solution)
    picks = [*solution.stacks, *filter(None, [solution.system])]
    read = [note for stack in request.stacks for note in stack.notes]
    locked, overridden = locked_stacks(request, machine, driver.version)
    forced = [*driver.forced, *(clash for pick in picks for clash in pick.forced), *overridden]
    return {
        **describe(machine),
        "driver": driver.as_json(),
        "system": {layer.name: layer.version for layer in layers if layer.name not in ("driver", "upgrade")},
        "layers": [asdict(layer) for layer in layers],
        **({"archive": release_archive(request, machine.system)} if layers else {}),
        "stacks": [*(planned_stack(pick, request, facts) for pick in solution.stacks), *locked],
        "notes": [*read, *notes, *machine.notes, *driver.notes, *(note for layer in layers for note in layer.notes)],
        "forced": [_as_json(clash) for clash in forced],
    }


def describe(machine: Machine) -> dict[str, Any]:
    return {
        "os": machine.system.name,
        "glibc": machine.system.glibc,
        "home": machine.home,
        "described": machine.described,
        "gpu_found": machine.gpu_found,
        "gpus": [{"name": gpu.name, "capability": gpu.capability} for gpu in machine.gpus],
    }


def _as_json(clash: Clash) -> dict[str, str]:
    return {"rule": clash.rule, "reason": clash.reason}
