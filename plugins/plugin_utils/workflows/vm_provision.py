"""Sets a new VM up, or repairs one after a stop."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..gce.registry import Record, VmRegistry
from ..inputs.stacks import STACK_KEYS
from ..inputs.stored_command import variables_of
from ..model.errors import DlstackError
from ..model.stack import Stack
from ..results.outcome import HostOutcome
from . import plays
from .vm_run import VmRun

# The variables of a VM's request that concern its stacks.
_OF_STACKS = [f"dlstack_{name}" for name in ("stacks", "name", *STACK_KEYS)]


def provision(run: VmRun, require_gpu: bool, jupyter: bool, has_gpu: bool) -> None:
    """Apply the VM's request if that has not succeeded yet, and else repair the VM. Then start JupyterLab."""
    record = VmRegistry().get(run.name)
    assert record, "the role has just reached it"
    this_run = {"dlstack_require_gpu": require_gpu, "dlstack_reboot": True}
    if record.request and not record.provisioned:
        run.play(plays.run({**record.request, **this_run}, is_local=False))
        VmRegistry().save(replace(record, provisioned=True))
    else:
        _repair(run, record, this_run)
    if has_gpu and not run.host.plan.get("gpu_found"):
        run.host.warnings.append(
            f"{run.name} bills for a GPU, but shows none. Look into it: dlstack doctor --host {run.name}"
        )
    if jupyter and run.host.stacks:
        run.play(plays.Play("jupyter", {}))


def _repair(run: VmRun, record: Record, this_run: Mapping[str, Any]) -> None:
    """Apply the system layers again, and rebuild each damaged stack.

    A stack is rebuilt by the command in its own record, as the user may have changed it since the VM was created.
    """
    system = {name: value for name, value in record.standing_request.items() if name not in _OF_STACKS}
    if not os.path.exists(system.get("dlstack_lock", "")):
        system.pop("dlstack_lock", None)
    if system.get("dlstack_profile") not in (None, "local"):
        run.play(plays.run({**system, **this_run, "dlstack_skip_stacks": True}, is_local=False))

    given = {**system, **this_run}
    verify = plays.verify(
        (), {name: given[name] for name in ("dlstack_require_gpu", "dlstack_catalog") if name in given}
    )
    verified = run.attempt(verify)
    damaged = _damaged_stacks(verified)
    if verified.error and _is_bare(verified):
        return
    if not damaged:
        run.record(verified)
        return
    for stack in damaged:
        if not stack["command"]:
            raise DlstackError(f"The record of {stack['name']} is gone. Run its request again with --host {run.name}.")
        run.play(plays.run({**variables_of(stack["command"]), **this_run}, is_local=False))
    run.play(verify)


def _damaged_stacks(host: HostOutcome) -> list[Stack]:
    names = {check.get("stack") for check in host.checks if check["name"] == "files" and check["status"] == "failed"}
    stacks = [stack for stack in host.stacks if "overlay" not in stack and not stack.get("hidden")]
    return [stack for stack in stacks if stack["name"] in names or stack.get("kernel_is_lost")]


def _is_bare(host: HostOutcome) -> bool:
    """Tell whether the host has nothing to verify."""
    return bool(host.plan) and not host.stacks and not host.checks
