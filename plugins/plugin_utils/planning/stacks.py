"""Turns the solver's picks into the stacks of a plan."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ..catalog.lookup import leading_role
from ..inputs.arguments import command_for
from ..model.catalog import FRAMEWORKS, SOURCES
from ..model.errors import Refusal, listed
from ..model.facts import Facts
from ..model.request import Request
from ..model.versions import at_least, code_for
from ..solver.notebook import notebooks_own
from ..solver.recipe import recipe
from ..solver.rules import least_driver, served_gpus
from ..solver.search import Pick, fallbacks


def planned_stack(pick: Pick, request: Request, facts: Facts | None) -> dict[str, Any]:
    stack = _stack(pick, request)
    notebook = facts.get("notebook") if facts else None
    fresh = pick.goal.stack.name not in pick.goal.machine.installed and not request.upgrade
    if notebook and fresh and (versions := notebooks_own(pick, notebook)):
        notes = ["The notebook's own torch meets the request, so nothing is installed. --name makes a stack anyway."]
        own = {"source": "notebook", "path": notebook["prefix"], "python": notebook["executable"], "notes": notes}
        return {**stack, **own, "versions": versions, "least_driver": None, "fallbacks": []}
    return {**stack, "fallbacks": list(_fallbacks(pick, request))}


def _stack(pick: Pick, request: Request) -> dict[str, Any]:
    candidate, goal = pick.candidate, pick.goal
    machine = goal.machine
    cpu_by_request = bool(machine.gpus) and not candidate.cuda
    return {
        "name": goal.stack.name,
        "path": f"{machine.home}/stacks/{goal.stack.name}/current",
        "role": leading_role(candidate.versions),
        "versions": candidate.versions,
        "source": next((build.source for build in candidate.builds), "conda-forge"),
        "least_driver": least_driver(candidate),
        "notes": list(_notes(pick)),
        "choice": candidate.choice,
        "recipe": recipe(pick),
        "target": {
            "gpus": [{"name": gpu.name, "capability": gpu.capability} for gpu in served_gpus(candidate, goal)],
            "gpu_declined": machine.gpu_declined or cpu_by_request,
            "forced": bool(pick.forced),
        },
        "command": command_for(replace(request, stacks=(goal.stack,)), "run"),
    }


def _fallbacks(pick: Pick, request: Request) -> Iterator[dict[str, Any]]:
    for other in fallbacks(pick):
        try:
            yield _stack(other, request)
        except Refusal:
            continue  # The user's other packages rule that torch out.


def _notes(pick: Pick) -> Iterator[str]:
    """Why the choice is what it is, and what to know about it."""
    candidate, goal = pick.candidate, pick.goal
    cuda, kept = candidate.cuda, candidate.choice == goal.installed
    for build in candidate.builds:
        why = "is installed and still fits" if kept else "is the newest that fits"
        spec = goal.stack.spec(build.component)
        if not kept and spec and (spec.url or any(c.operator == "==" and "*" not in c.version for c in spec.versions)):
            why = "is what was asked for"
        yield build.guess or f"{build} from {SOURCES[build.source]} {why}."
        for gpu in served_gpus(candidate, goal):
            if (arch := code_for(gpu.capability, build.archs)) and arch != gpu.capability:
                yield f"The {gpu.name} (compute capability {gpu.capability}) runs its {arch} code."
    if cuda and goal.wants_cuda and goal.driver and not pick.forced and not at_least(goal.driver, cuda.paired_driver):
        yield (
            f"Driver {goal.driver} runs CUDA {cuda.series} by minor-version compatibility: prebuilt kernels work, but "
            f"PTX that is compiled at run time needs {cuda.paired_driver}."
        )
    if not candidate.builds:
        yield f"The SPECs name no framework, so the stack has none. To add one: {listed(FRAMEWORKS, 'or')}."
