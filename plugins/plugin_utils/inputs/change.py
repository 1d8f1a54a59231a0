"""Applies `add` and `drop` to the request that a stack's record holds."""

from __future__ import annotations

import contextlib
from collections.abc import Mapping
from typing import Any, NamedTuple

from packaging.utils import canonicalize_name

from ..model.catalog import Catalog
from ..model.errors import BadInput, did_you_mean, listed
from ..model.stack import StackRecord
from ..model.values import texts
from .requirements import likely_name, parse_requirement
from .specs import parse_stack_spec
from .stacks import package_name, stack_name

Variables = dict[str, Any]


class Asked(NamedTuple):
    name: str
    line: str
    key: str  # the variable that it belongs in


class Change(NamedTuple):
    stack: str
    add: tuple[Asked, ...]
    drop: tuple[str, ...]

    @property
    def names(self) -> list[str]:
        return [*(asked.name for asked in self.add), *self.drop]


def parse_change(variables: Mapping[str, Any], catalog: Catalog) -> Change:
    stacks, add, drop = (
        texts(variables.get(key), key) for key in ("dlstack_stack_names", "dlstack_add", "dlstack_drop")
    )
    if len(stacks) != 1 or not (add or drop):
        raise BadInput("Name one stack in dlstack_stack_names, and its packages in dlstack_add or dlstack_drop.")
    change = Change(
        stack_name(stacks[0]),
        tuple(_asked(line, catalog) for line in dict.fromkeys(add)),
        tuple(dict.fromkeys(_name(package_name(typed, catalog), catalog) for typed in drop)),
    )
    if both := [asked.name for asked in change.add if asked.name in change.drop]:
        raise BadInput(f"{listed(both)} cannot be both added and dropped.")
    return change


def changed_request(saved: Variables, change: Change, record: StackRecord, catalog: Catalog) -> Variables:
    """Return the saved variables with the change made."""
    typed = [
        Asked(_name(line, catalog), line, key)
        for key in ("dlstack_specs", "dlstack_with")
        for line in saved.get(key, ())
    ]
    in_files = {_name(line, catalog) for line in lines_of_its_files(saved, record)} - {""}
    in_files |= {_name(line, catalog) for line in record["project"]["packages"]} if "project" in record else set()
    in_files -= set(saved.get("dlstack_without", ()))
    asked = {*(own.name for own in typed), *in_files}
    for name in change.drop:
        if name not in asked:
            raise _not_asked_for(name, sorted(asked), record)
    # A bare name says nothing new of a package that is asked for.
    added = [own for own in change.add if own.name not in asked or canonicalize_name(own.line) != own.name]
    replaced = {*change.drop, *(own.name for own in added)}
    lines = [own for own in typed if own.name not in replaced or own in added] + [
        own for own in added if own not in typed
    ]
    changed = {key: [own.line for own in lines if own.key == key] for key in ("dlstack_specs", "dlstack_with")}
    changed["dlstack_without"] = [*saved.get("dlstack_without", ()), *sorted(replaced & in_files)]
    if not changed["dlstack_specs"] and "dlstack_from" not in saved:
        raise BadInput(f"That would leave {change.stack} with no SPEC. To delete it: dlstack remove {change.stack}")
    # Without a name of its own, a stack is named after its SPECs.
    named = {"dlstack_name": change.stack} if changed["dlstack_specs"] != saved.get("dlstack_specs", []) else {}
    return {key: value for key, value in {**saved, **changed, **named}.items() if value}


def lines_of_its_files(saved: Variables, record: StackRecord) -> list[str]:
    """Return what the files under -r and --from listed when the stack was built."""
    return [line for line in record["recipe"]["extras"] if line not in saved.get("dlstack_with", ())]


def _asked(typed: str, catalog: Catalog) -> Asked:
    with contextlib.suppress(BadInput):
        return Asked(parse_stack_spec(typed, catalog)[0].name, typed, "dlstack_specs")
    line = parse_requirement(typed)
    return Asked(_name(line, catalog), line, "dlstack_with")


def _name(line: str, catalog: Catalog) -> str:
    with contextlib.suppress(BadInput):
        return parse_stack_spec(line, catalog)[0].name
    return catalog.family_of(likely_name(line))


def _not_asked_for(name: str, asked: list[str], record: StackRecord) -> BadInput:
    stack = record["name"]
    if any(row["name"] == name for kind in (record["lock"]["wheels"], record["lock"]["conda"]) for row in kind):
        return BadInput(f"{stack} has {name} only because the rest needs it. Its request names {listed(asked)}.")
    hint = did_you_mean(name, asked) or f" If it was installed by hand: dlstack exec {stack} -- pip uninstall {name}"
    return BadInput(f"The request of {stack} does not name {name}.{hint}")
