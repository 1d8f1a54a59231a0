"""Chooses the stack that an overlay lies on."""

from __future__ import annotations

from ...module_utils.facts.places import SHARED_HOME
from ..inputs.overlay import AskedOverlay
from ..model.errors import BadInput, did_you_mean, listed
from ..model.facts import Facts
from ..model.stack import OtherStacks


def stack_beneath(asked: AskedOverlay, facts: Facts, others: OtherStacks) -> tuple[str, str]:
    """Return the stack's home and name. The name of an overlay that is there stands for the stack that it has."""
    homes = {**dict.fromkeys(facts["stacks"], facts["home"]), **dict.fromkeys(others["shared"], SHARED_HOME)}
    stacks_of = {facts["home"]: facts["stacks"], SHARED_HOME: others["shared"]}
    if asked.name in facts["stacks"]:
        raise BadInput(f"You have a stack named {asked.name}, so an overlay needs another name. Give one with --name.")
    there = others["overlays"].get(asked.name)
    if there and asked.stack in (there["stack"], asked.name):
        if there["stack"] in stacks_of.get(there["home"], ()):
            return there["home"], there["stack"]
        if asked.stack not in homes:
            raise BadInput(
                f"The stack {there['stack']} is gone. To move the overlay onto another, with your packages: "
                f"dlstack overlay STACK --name {asked.name}\nThe stacks: {listed(homes)}."
            )
    if asked.stack not in homes:
        hint = did_you_mean(asked.stack, homes) or f" The stacks: {listed(homes)}."
        raise BadInput(f"There is no stack {asked.stack!r} in {SHARED_HOME} or {facts['home']}.{hint}")
    return homes[asked.stack], asked.stack
