"""Writes a lock: probes the host unless it is described, solves, resolves, and saves."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ...module_utils.stacks.cache import Cache
from ...module_utils.stacks.integrity import conditions
from ..inputs.lock_file import dump, earlier_stacks
from ..locks.against_installed import differences_from_installed
from ..locks.create import Earlier, lock_content
from ..model.errors import BadInput
from ..model.facts import Facts
from ..model.lock import LockedStack, packages_of
from ..model.plan import Plan
from ..model.request import Request
from ..model.stack import Stack, is_dated_anew
from ..planning.plan import make_plan
from ..planning.projects import among_installed, with_its_earlier_date
from ..resolver.tools import ControllerTools
from ..solver.checkout import without_checkout
from ..solver.machine import readable
from .local_plan import ProbeHost, described_or_probed


@dataclass(frozen=True)
class NewLock:
    text: str
    plan: Plan  # its stacks have the versions that the lock holds
    warnings: list[str]

    def save(self, path: Path) -> None:
        """Write the file, which appears whole or not at all."""
        partial = path.with_name(f".{path.name}.{os.getpid()}")
        try:
            partial.write_text(self.text, encoding="utf-8")
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


def make_lock(
    request: Request,
    path: Path,
    show_step: Callable[[str], None],
    probe_host: ProbeHost | None = None,
    inspect: Callable[[str, list[str]], Mapping[str, Any]] = conditions,
) -> NewLock:
    """Return the lock to save at `path`. It keeps what the lock there, or else an installed stack, already has."""
    require_folder_of(path)
    request, facts = described_or_probed(request, probe_host)
    request = among_installed(request, facts["stacks"] if facts else {})
    locked_before = {} if request.upgrade else earlier_stacks(path)
    reports = {name: stack.get("project") for name, stack in locked_before.items()}
    dated = (with_its_earlier_date(own, reports.get(own.name)) for own in request.stacks)
    request = replace(request, stacks=tuple(dated))
    earlier = {} if request.upgrade else _earlier(facts, locked_before, request)
    plan = make_plan(replace(request, kept={name: stack.choice for name, stack in earlier.items()}), facts)
    show_step("Resolve packages")
    content, warnings = lock_content(request, plan, earlier, ControllerTools(Cache(None)), path.absolute().parent)
    stacks = [_as_locked(stack, content["stacks"][stack["name"]]) for stack in plan["stacks"]]
    if facts:
        records = {name: readable(name, facts["stacks"].get(name)) for name in content["stacks"]}
        installed = {name: record for name, record in records.items() if record}
        for name, found in inspect(facts["home"], list(installed)).items():
            had_lock = name in earlier and bool(earlier[name].locked)
            locked = content["stacks"][name]
            warnings += differences_from_installed(
                name, locked, installed[name], found["by_hand"], request.upgrade, had_lock
            )
    return NewLock(dump(content), {**plan, "stacks": stacks}, warnings)


def require_folder_of(output: Path) -> None:
    """Raise BadInput unless a file can be put at that path."""
    if not output.absolute().parent.is_dir():
        raise BadInput(f"There is no folder {output.parent}.")
    if output.is_dir():
        raise BadInput(f"{output} is a folder. Name the file to write.")


def _earlier(facts: Facts | None, locked: Mapping[str, LockedStack], request: Request) -> dict[str, Earlier]:
    records = facts["stacks"] if facts else {}
    asked = {stack.name: stack for stack in request.stacks}

    def is_kept(name: str, before: Mapping[str, Any]) -> bool:
        stack = asked.get(name)
        return not (stack and is_dated_anew(before, stack.as_of, bool(stack.typed_date or not stack.project)))

    return {
        **{
            name: Earlier(record["choice"], record["lock"], without_checkout(record["recipe"]))
            for name, record in records.items()
            if record and {"choice", "lock", "recipe"} <= record.keys() and is_kept(name, record)
        },
        **{
            name: Earlier(stack["choice"], packages_of(stack), stack["recipe"], stack)
            for name, stack in locked.items()
            if is_kept(name, stack)
        },
    }


def _as_locked(planned: Stack, locked: LockedStack) -> Stack:
    count = len(locked["conda"]) + len(locked["wheels"])
    note = f"{count} packages, for glibc {locked['needs']['glibc']} or later."
    shown: Stack = {
        **planned,
        "versions": locked["versions"],
        "source": locked["source"],
        "fallbacks": [],
        "notes": [note],
    }
    return {**shown, "project": locked["project"]} if "project" in locked else shown
