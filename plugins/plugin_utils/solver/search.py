"""Finds the best candidate that keeps every rule."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ..model.catalog import FRAMEWORKS
from ..model.facts import Facts
from ..model.request import Request, StackRequest
from .candidates import OWNERS, Candidate, Goal, candidates
from .clash import Clash, Unsolvable
from .driver import Driver, choose_driver
from .machine import Machine, machine_for, readable
from .rules import clashes


@dataclass(frozen=True)
class Pick:
    goal: Goal
    candidate: Candidate
    forced: tuple[Clash, ...] = ()


@dataclass(frozen=True)
class Solution:
    machine: Machine
    driver: Driver
    system: Pick | None
    stacks: tuple[Pick, ...]


def solve(request: Request, facts: Facts | None) -> Solution:
    """Raises Unsolvable."""
    machine = machine_for(request, facts)
    driver = choose_driver(request, machine)
    version = driver.version if machine.gpus else None
    layers = tuple(spec for spec in request.system if spec.name in ("cuda", "cudnn", "tensorrt"))
    system = Goal(StackRequest(layers), machine, request.catalog, version, system_wide=True) if layers else None

    def pick(stack: StackRequest) -> Pick:
        record = readable(stack.name, machine.installed.get(stack.name))
        installed = request.kept.get(stack.name, record and record["choice"]) if not request.upgrade else None
        return best(Goal(stack, machine, request.catalog, version, installed), request.force)

    def picks(stack: StackRequest) -> list[Pick]:
        """Frameworks share a stack if it has a name, or if that costs none of them its version."""
        parts = _one_per_framework(stack)
        if stack.given_name or len(parts) < 2:
            return [pick(stack)]
        apart = [pick(part) for part in parts]
        try:
            together = pick(stack)
        except Unsolvable:
            return apart
        same = [b.version for b in together.candidate.frameworks] == [p.candidate.frameworks[0].version for p in apart]
        return [together] if same and not together.forced else apart

    stacks = tuple(found for stack in request.stacks for found in picks(stack))
    return Solution(machine, driver, best(system, request.force) if system else None, stacks)


def best(goal: Goal, force: bool = False) -> Pick:
    """The first candidate without a clash; failing that, the nearest miss is reported or, under --force, taken."""
    misses = []
    for candidate in candidates(goal):
        found = clashes(candidate, goal)
        if not found:
            return Pick(goal, candidate)
        misses.append(Pick(goal, candidate, found))
    if force and (forceable := [miss for miss in misses if all(clash.forceable for clash in miss.forced)]):
        return min(forceable, key=lambda miss: len(miss.forced))
    raise Unsolvable(*min(misses, key=lambda miss: len(miss.forced)).forced)


def fallbacks(pick: Pick) -> list[Pick]:
    """The best torch from each other source, for a host that cannot get the first choice."""
    goal = pick.goal
    source = next((build.source for build in pick.candidate.builds if build.component == "torch"), None)
    if goal.stack.source or source not in ("pytorch", "conda-forge"):
        return []
    found = []
    for other in ("pytorch", "conda-forge", "pypi"):
        try:
            if other != source:
                elsewhere = best(replace(goal, stack=replace(goal.stack, source=other)))
                found.append(replace(elsewhere, goal=goal))
        except Unsolvable:
            continue
    return found


def _one_per_framework(stack: StackRequest) -> list[StackRequest]:
    owners = {**OWNERS, **{name: name for name in FRAMEWORKS}}
    present = {owners.get(spec.name) for spec in stack.specs}
    return [
        replace(stack, specs=tuple(spec for spec in stack.specs if owners.get(spec.name, name) == name))
        for name in FRAMEWORKS
        if name in present
    ]
