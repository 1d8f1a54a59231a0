"""Works on this machine's stacks directly, without Ansible."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Sequence
from pathlib import Path

from ...module_utils.facts.places import LAUNCHER, absolute_home
from ...module_utils.facts.stacks import stack_records
from ...module_utils.stacks.entering import hold_for_good, why_it_cannot_start
from ...module_utils.stacks.record import read_record
from ...module_utils.stacks.store import InUse, Store
from ..inputs.stacks import stack_name
from ..model.errors import DlstackError, no_such_stack
from ..results.outcome import HostOutcome, Outcome


def installed_versions() -> dict[str, dict[str, str]]:
    """Return the versions of each stack. One whose record is lost has none."""
    records = stack_records(absolute_home())
    return {name: record.get("versions", {}) if record else {} for name, record in records.items()}


def require_stack(name: str) -> None:
    """Raise BadInput unless there is a stack of that name, whole or not."""
    if not Store(absolute_home(), stack_name(name)).exists():
        raise no_such_stack(name, absolute_home(), installed_versions())


def launcher(name: str) -> str:
    """Return the program that runs a command in the stack's environment."""
    store = Store(absolute_home(), stack_name(name))
    if not store.current:
        raise no_such_stack(name, absolute_home(), installed_versions())
    path = store.folder / "current" / LAUNCHER
    if not path.exists():
        raise DlstackError(f"The stack {name} is damaged. `dlstack verify {name}` says how to repair it.")
    return str(path)


def enter(name: str) -> tuple[str, bool | None]:
    """Hold the stack for this process and all that follow from it. Return its launcher, and whether it is proven."""
    generation = Path(launcher(name)).parents[1]
    generation = generation.parent / os.readlink(generation)
    hold_for_good(generation)
    record = read_record(generation) or {}
    if reason := why_it_cannot_start(generation):
        repair = f"To repair it: {record['command']}" if record.get("command") else "`dlstack run` builds it again."
        raise DlstackError(f"The stack {name} cannot start: {reason}. {repair}")
    return str(generation / LAUNCHER), record.get("proven")


def delete_orphaned_scratch(parents: Sequence[Path]) -> None:
    """Delete the scratch folders that killed commands left in the usual places, and in `parents`."""
    from ...module_utils.stacks.cleaning import delete_scratch_folders

    delete_scratch_folders(Path(absolute_home()), *parents)


def clean(keep_previous: bool, check: bool) -> Outcome:
    """Delete caches and old generations. It works on a full disk, where Ansible cannot start."""
    from ...module_utils.stacks import cleaning

    host = HostOutcome("localhost")
    host.add_task(cleaning.clean(Path(absolute_home()), keep_previous, check))
    return Outcome(host)


def discard_unfinished(host: HostOutcome) -> None:
    """Delete the generations that an interrupted run had begun. One that is already in use stays."""
    for found in host.found.values():
        store = Store(found["home"], found["stack"])
        with contextlib.suppress(InUse):
            store.discard(store.generation(found["new_generation"]))
