"""Resolves a stack after `add` or `drop`, with every version held but those of the packages that were named."""

from __future__ import annotations

import shlex
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path

from ..model.errors import Refusal, listed
from ..model.stack import Held, PackageChange, Packages, Recipe, Stack, StackRecord, Wheel
from .conda import Provided
from .wheel_rows import placeholder, versions_from_indexes


class HeldWheels:
    """The wheels that stay as they are, wherever they are still needed."""

    def __init__(self, rows: Sequence[Wheel] = (), stand_ins: Mapping[str, str] | None = None) -> None:
        self.rows = {row["name"]: row for row in rows if "path" not in row}
        # By name, the address of a wheel that only says what the installed one requires. No index is asked about those.
        self.stand_ins = stand_ins or {}

    def constraints(self, pinned: Collection[str]) -> list[str]:
        versions = versions_from_indexes(list(self.rows.values()))
        exact = [f"{name}==={versions[name]}" for name in versions if name not in (*pinned, *self.stand_ins)]
        return [*exact, *(f"{name} @ {url}" for name, url in self.stand_ins.items())]

    def in_place_of(self, rows: Sequence[Wheel]) -> list[Wheel]:
        """An index may have gained files of a release since, and a git branch may have moved on."""
        pairs = ((row, self.rows.get(row["name"])) for row in rows)
        return [own if own and ("url" in own or own["version"] == row["version"]) else row for row, own in pairs]


def stand_ins_for(rows: Sequence[Wheel], needs: Mapping[str, Sequence[str]], work: Path) -> dict[str, str]:
    return {
        name: placeholder(Provided(name, version, tuple(needs[f"{name}=={version}"])), work)
        for name, version in versions_from_indexes([row for row in rows if "path" not in row]).items()
        if f"{name}=={version}" in needs
    }


def conda_specs(recipe: Recipe) -> list[list[str]]:
    return [recipe["conda"], recipe.get("asked_conda", []), recipe.get("native", [])]


def resolved_around(
    stack: Stack, installed: StackRecord, needs: dict[str, list[str]], resolve: Callable[[Packages], Stack]
) -> Stack:
    """`resolve` resolves the stack, given the lock to keep to. `needs`: as in Held."""
    before, named = installed["lock"], stack["change"]["named"]
    held: Held = {
        "wheels": [row["name"] for row in before["wheels"] if row["name"] not in named],
        "needs": needs,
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
