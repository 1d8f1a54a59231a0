"""Resolves a stack after `add` or `drop`, with every version held but those of the packages that were named."""

from __future__ import annotations

import shlex
from collections.abc import Callable

from ..model.errors import Refusal, listed
from ..model.stack import Held, PackageChange, Packages, Recipe, Stack, StackRecord


def conda_specs(recipe: Recipe) -> list[list[str]]:
    return [recipe["conda"], recipe.get("asked_conda", []), recipe.get("native", [])]


def resolved_around(stack: Stack, installed: StackRecord, resolve: Callable[[Packages], Stack]) -> Stack:
    """`resolve` resolves the stack, given the lock to keep to."""
    before, named = installed["lock"], stack["change"]["named"]
    held: Held = {
        "wheels": [row["name"] for row in before["wheels"] if row["name"] not in named],
        "moved": [move for move in before.get("moved", ()) if move["name"] not in named],
        "conda_specs": conda_specs(installed["recipe"]),
    }
    try:
        found = resolve({**before, "held": held})
    except Refusal:
        # If it cannot be had at all, this raises the better message.
        changes = package_changes(before, resolve(before)["lock"])
        moves = [own for own in changes if own["from"] and own["to"] and own["name"] in held["wheels"]]
        if not moves:
            raise
        raise _needs_others_to_move(stack, moves) from None
    changes = package_changes(before, found["lock"])
    there = {row["name"] for row in found["lock"]["wheels"]}
    found["warnings"] += [
        f"{name} is no longer asked for, but stays in {stack['name']}, as the rest needs it."
        for name in stack["change"]["dropped"]
        if name in there
    ]
    return {**found, "package_changes": changes}


def package_changes(before: Packages, after: Packages) -> list[PackageChange]:
    old, new = (
        {row["name"]: row["version"] for rows in (own["conda"], own["wheels"]) for row in rows}
        for own in (before, after)
    )
    names = sorted(name for name in {*old, *new} if old.get(name) != new.get(name))
    return [{"name": name, "from": old.get(name), "to": new.get(name)} for name in names]


def _needs_others_to_move(stack: Stack, moves: list[PackageChange]) -> Refusal:
    words = listed(f"{own['name']} from {own['from']} to {own['to']}" for own in moves)
    command = [
        "dlstack",
        "add",
        stack["name"],
        *stack["change"]["added"],
        *(f"{own['name']}=={own['to']}" for own in moves),
    ]
    return Refusal(
        f"That would move {words}, and `add` keeps the versions that you do not name. To move them too:\n"
        f"  {shlex.join(command)}",
        ["versions-stay"],
    )
