"""Explains why nothing fits a request, and what would."""

from __future__ import annotations

from dataclasses import replace

from ..inputs.arguments import arguments_for, command_for
from ..layers.planner import narrowed
from ..model.errors import Refusal
from ..model.facts import Facts
from ..model.layer_kinds import TOOLKIT_LAYERS
from ..model.request import Request, StackRequest
from ..solver.advice import Adviser
from ..solver.clash import Unsolvable
from ..solver.listed import asked_for
from ..solver.search import solve


def explained_refusal(request: Request, facts: Facts | None) -> Refusal:
    """Explain the first stack that cannot be had."""
    for stack in request.stacks or (StackRequest(()),):
        alone = replace(request, stacks=(stack,) if stack.specs else ())
        try:
            solve(narrowed(alone, facts), facts)
        except Unsolvable as unsolvable:
            clashes = unsolvable.clashes
            break
    subject = " ".join(map(str, asked_for(stack, request.catalog)))
    if stack.given_name:
        subject += f" (stack {stack.name})"
    if not stack.specs or _system_clashes(request, facts):
        subject = f"the system layers {' '.join(map(str, request.system))}"
    lines = [f"Nothing fits {subject}:"]
    lines += [f"  {clash.reason}" for clash in clashes]
    if all(clash.forceable for clash in clashes):
        lines.append("--force overrides this; the stack will then most likely not work on the GPU.")
    advice = Adviser(alone, facts).suggestions() if stack.specs else []
    by_command = {command_for(found.request, "plan"): found for found in advice}
    suggestions = [
        {"reason": found.reason, "command": command, "arguments": arguments_for(found.request)}
        for command, found in by_command.items()
    ]
    return Refusal("\n".join(lines), list(dict.fromkeys(clash.rule for clash in clashes)), suggestions)


def _system_clashes(request: Request, facts: Facts | None) -> bool:
    """Tell whether CUDA's system layers cannot be had even with no stack."""
    try:
        if any(spec.name in TOOLKIT_LAYERS for spec in request.system):
            solve(narrowed(replace(request, stacks=()), facts), facts)
    except Unsolvable:
        return True
    return False
