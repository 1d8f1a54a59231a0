"""Works on this machine's stacks directly, without Ansible."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Sequence
from pathlib import Path

from ...module_utils.facts.files import read
from ...module_utils.facts.overlays import overlays_in
from ...module_utils.facts.places import KERNEL_NOTE, LAUNCHER, SHARED_HOME, SHARED_KERNELS, absolute_home, find_stack
from ...module_utils.facts.stacks import stack_records
from ...module_utils.stacks.entering import hold_for_good, why_it_cannot_start
from ...module_utils.stacks.record import read_record
from ...module_utils.stacks.store import InUse, Store
from ..inputs.stacks import stack_name
from ..model.errors import DlstackError, no_such_stack, not_your_stack
from ..results.outcome import HostOutcome, Outcome


def installed_versions() -> dict[str, dict[str, str]]:
    """Return the versions of all that a name can stand for. An overlay has its stack's, and a damaged stack none."""
    home = absolute_home()
    beneath = {name: stack_records(own["home"]).get(own["stack"]) for name, own in overlays_in(home).items()}
    records = {**stack_records(SHARED_HOME), **beneath, **stack_records(home)}
    return {name: record.get("versions", {}) if record else {} for name, record in records.items()}


def require_stack(name: str, shared: bool = False, or_overlay: bool = False) -> None:
    """Raise BadInput unless the user, or else the shared home, has a stack of that name, whole or not."""
    if shared:
        # Until root has opened it, the shared home may not show what it holds.
        is_closed = os.path.exists(SHARED_HOME) and not os.access(f"{SHARED_HOME}/stacks", os.X_OK)
        if not (is_closed or Store(SHARED_HOME, stack_name(name)).exists()):
            raise no_such_stack(name, SHARED_HOME, stack_records(SHARED_HOME))
    elif not Store(absolute_home(), stack_name(name)).exists():
        is_an_overlay = not _current(name, shared).is_symlink()
        if not (is_an_overlay and or_overlay):
            raise not_your_stack(name, is_an_overlay)


def stand_for_shared_stacks(names: Sequence[str]) -> bool:
    """Tell whether root has named only stacks that were built with --shared, and so need not give the flag again."""

    def is_shared(name: str) -> bool:
        is_found = find_stack(name) == find_stack(name, shared_only=True)
        return is_found and read(SHARED_HOME, "stacks", name, KERNEL_NOTE) == SHARED_KERNELS

    return os.geteuid() == 0 and bool(names) and all(map(is_shared, map(stack_name, names)))


def launcher(name: str, shared: bool = False) -> str:
    """Return the program that runs a command in the stack's environment."""
    path = _current(name, shared) / LAUNCHER
    if not os.access(path, os.F_OK):
        raise DlstackError(f"The stack {name} is damaged. `dlstack verify {name}` says how to repair it.")
    return str(path)


def enter(name: str, shared: bool = False) -> tuple[str, bool | None]:
    """Hold the stack for this process and all that follow from it. Return its launcher, and whether it is proven."""
    generation = Path(launcher(name, shared)).parents[1]
    if not generation.is_symlink():
        return str(generation / LAUNCHER), None  # An overlay's launcher does the rest.
    generation = generation.parent / os.readlink(generation)
    hold_for_good(generation)
    record = read_record(generation) or {}
    if reason := why_it_cannot_start(generation):
        repair = f"To repair it: {record['command']}" if record.get("command") else "`dlstack run` builds it again."
        raise DlstackError(f"The stack {name} cannot start: {reason}. {repair}")
    return str(generation / LAUNCHER), record.get("proven")


def _current(name: str, shared: bool) -> Path:
    if found := find_stack(stack_name(name), shared):
        return Path(found)
    if shared:
        raise no_such_stack(name, SHARED_HOME, stack_records(SHARED_HOME))
    raise no_such_stack(name, absolute_home(), installed_versions())


def delete_orphaned_scratch(parents: Sequence[Path]) -> None:
    """Delete the scratch folders that killed commands left in the usual places, and in `parents`."""
    from ...module_utils.stacks.cleaning import delete_scratch_folders

    delete_scratch_folders(Path(absolute_home()), *parents)


def clean(keep_previous: bool, check: bool) -> Outcome:
    """Delete caches and old generations. It works on a full disk, where Ansible cannot start."""
    from ...module_utils.stacks import cleaning

    host = HostOutcome("localhost")
    host.add_task(cleaning.clean(Path(absolute_home()), keep_previous, check))
    if os.geteuid() == 0 and absolute_home() != SHARED_HOME and stack_records(SHARED_HOME):
        host.warnings.append("The shared stacks were left alone. To clean them too: dlstack clean --shared")
    return Outcome(host)


def discard_unfinished(host: HostOutcome) -> None:
    """Delete the generations that an interrupted run had begun. One that is already in use stays."""
    for found in host.found.values():
        store = Store(found["home"], found["stack"])
        with contextlib.suppress(InUse, PermissionError):  # A shared stack's is left for `clean`.
            store.discard(store.generation(found["new_generation"]))
