"""Sets a VM up, or puts it right after a stop."""

from __future__ import annotations

import os
import shlex
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils.gce.registry import Record, VmRegistry
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import DlstackError

from .. import verbs
from ..hosts import Hosts
from ..options import lock_options, request_options, variables_from
from ..runner.outcome import HostOutcome
from .session import GceSession

# What of a VM's request concerns its stacks.
_OF_STACKS = [f"dlstack_{name}" for name in ("specs", "stacks", "name", "with", "requirements", "from", "source")]


def provision(session: GceSession, name: str, flags: Mapping[str, Any], jupyter: bool, has_gpu: bool) -> None:
    """`flags`: variables for this run alone."""
    record, hosts = VmRegistry().get(name), Hosts((name,))
    assert record, "the role has just reached it"
    flags = {**flags, "dlstack_reboot": True}
    if record.request and not record.provisioned:
        session.take(verbs.run({**record.request, **flags}, hosts, False))
        VmRegistry().save(replace(record, provisioned=True))
    else:
        _repair(session, record, flags, hosts)
    if has_gpu and not session.host.plan.get("gpu_found"):
        session.host.warnings.append(
            f"{name} bills for a GPU, but shows none. Look into it: dlstack doctor --host {name}"
        )
    if jupyter and session.host.plan.get("stacks"):
        session.play("jupyter", {}, hosts)
    session.last_lines = ["", f"Next: dlstack {'jupyter' if session.host.plan.get('stacks') else 'gce ssh'} {name}"]


def _repair(session: GceSession, record: Record, flags: Mapping[str, Any], hosts: Hosts) -> None:
    """Stacks are repaired as they are now, not as first requested: the user may since have changed or removed them."""
    system = {name: value for name, value in record.standing_request.items() if name not in _OF_STACKS}
    if not os.path.exists(system.get("dlstack_lock", "")):
        system.pop("dlstack_lock", None)
    if system.get("dlstack_profile") not in (None, "local"):
        session.take(verbs.run({**system, **flags, "dlstack_skip_stacks": True}, hosts, False))
    checking = {
        name: value for name, value in {**system, **flags}.items() if name.endswith(("_require_gpu", "_catalog"))
    }
    verified = session.take(
        verbs.verify((), checking, hosts), excused=lambda host: bool(_damaged(host)) or _is_bare(host)
    )
    for stack in _damaged(verified):
        if not stack["command"]:
            raise DlstackError(
                f"The record of {stack['name']} is gone. Run its request again with --host {record.name}."
            )
        session.take(verbs.run({**_variables_of(stack["command"]), **flags}, hosts, False))
    if _damaged(verified):
        session.take(verbs.verify((), checking, hosts))


def _damaged(host: HostOutcome) -> list[Mapping[str, Any]]:
    names = {check.get("stack") for check in host.checks if (check["name"], check["status"]) == ("files", "failed")}
    return [stack for stack in host.plan.get("stacks", []) if stack["name"] in names]


def _is_bare(host: HostOutcome) -> bool:
    return bool(host.plan) and not host.plan["stacks"] and not host.checks


def _variables_of(command: str) -> dict[str, Any]:
    parser = click.command()(request_options(lock_options(lambda **_: None)))
    try:
        return variables_from(parser.make_context("run", shlex.split(command)[2:]).params)
    except (click.ClickException, ValueError) as error:
        raise DlstackError(f"Cannot repeat `{command}`: {error}") from None
