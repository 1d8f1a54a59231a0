"""Works on this machine's stacks directly, without Ansible."""

from __future__ import annotations

from pathlib import Path

from ...module_utils.facts.stacks import LAUNCHER, absolute_home, stack_records
from ...module_utils.stacks.store import Store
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
        store.discard(store.generation(found["new_generation"]))
