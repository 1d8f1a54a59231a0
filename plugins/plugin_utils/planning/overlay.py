"""Chooses the stack that an overlay lies on, and the limits that the catalog sets its packages."""

from __future__ import annotations

from ...module_utils.facts.places import SHARED_HOME
from ..inputs.overlay import AskedOverlay
from ..model.catalog import Catalog
from ..model.errors import BadInput, did_you_mean, listed
from ..model.facts import Facts
from ..model.stack import OtherStacks, StackRecord
from ..model.versions import release_order
from ..solver.companions import goes_with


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


def companion_limits(record: StackRecord | None, catalog: Catalog) -> list[str]:
    """Return constraints that keep installers from a companion's releases that are too new for the stack.

    Some, such as torchaudio 2.11, do not say which release of their framework they need.
    """
    if not record:
        return []
    limits, has = [], {*record["versions"], *(row["name"] for row in record["lock"]["wheels"])}
    for name, known in catalog.companions.items():
        chosen = (build for build in catalog.builds[known.framework] if build.id in record["choice"]["builds"])
        framework = next(chosen, None) if name not in has else None
        offered = [build for build in catalog.builds[name] if build.source == "pypi"] if framework else []
        fitting = [build.version for build in offered if framework and goes_with(build, framework)]
        newest = max(fitting, key=release_order, default=None)
        if newest and any(release_order(build.version) > release_order(newest) for build in offered):
            limits.append(f"{name}<={newest}")
    return limits
