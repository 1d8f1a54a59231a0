"""What each command does, apart from how it is typed and shown."""

from __future__ import annotations

import shutil
import subprocess
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ansible_collections.dlstack.gpu.plugins.module_utils.facts.probe import probe, stacks
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.store import LAUNCHER, Store
from ansible_collections.dlstack.gpu.plugins.plugin_utils.hosts.notebook import with_notebook
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.request import parse_request
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.stacks import stack_name
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput, DlstackError, no_such_stack
from ansible_collections.dlstack.gpu.plugins.plugin_utils.planning.installed import installed_plan
from ansible_collections.dlstack.gpu.plugins.plugin_utils.planning.plan import make_plan

from .hosts import Hosts
from .options import local_home
from .output.terminal import screen
from .runner.outcome import Outcome

Variables = Mapping[str, Any]
_WHATEVER_THE_GPU = {"dlstack_gpu": "none"}


def plan(variables: Variables, hosts: Hosts) -> Outcome:
    request = parse_request(variables)
    if request.os and not hosts.is_local:
        raise BadInput("--os describes a host, so plan cannot also look at one.")
    if hosts.is_local:
        # A profile for one OS describes its host.
        request = replace(request, os=request.os or request.profile.only_on)
        facts = None if request.os else with_notebook(probe(system=bool(request.system)), request, _output_of)
        return _here(lambda: make_plan(request, facts))
    return _play("plan", variables, hosts)


def run(variables: Variables, hosts: Hosts, check: bool) -> Outcome:
    if variables.get("dlstack_require_gpu") and variables.get("dlstack_verify") is False:
        raise BadInput("--require-gpu needs the checks that --no-verify skips.")
    profile = parse_request(variables).profile
    if profile.remote and hosts.is_local:
        raise BadInput(
            f"The profile {profile.name} works on other hosts. Give one with --host USER@ADDRESS, or an inventory "
            "with -i. For this machine, leave the profile out and add --system driver."
        )
    if profile.notebook and hosts.is_local:
        # Ansible's PATH starts with dlstack's own environment.
        variables = {"dlstack_notebook_python": shutil.which("python3") or "", **variables}
    return _play(profile.playbook, variables, hosts, check)


def diff(variables: Variables, hosts: Hosts) -> Outcome:
    parse_request(variables)
    return _play("diff", variables, hosts)


def clean(keep_previous: bool, hosts: Hosts, check: bool) -> Outcome:
    if not hosts.is_local:
        return _play("clean", {"dlstack_keep_previous": keep_previous}, hosts, check)
    # Not through Ansible, which cannot start on a full disk.
    from ansible_collections.dlstack.gpu.plugins.module_utils.stacks import cleaning

    outcome, result = Outcome(), cleaning.clean(Path(local_home()), keep_previous, check)
    outcome.add({"event": "runner_on_ok", "event_data": {"host": "localhost", "res": result}})
    return outcome


def verify(names: Sequence[str], variables: Variables, hosts: Hosts) -> Outcome:
    parse_request(variables)
    return _play("verify", {**variables, "dlstack_stack_names": [stack_name(name) for name in names]}, hosts)


def list_stacks(hosts: Hosts) -> Outcome:
    if hosts.is_local:
        return _here(lambda: installed_plan(parse_request(_WHATEVER_THE_GPU), probe(), ()))
    return _play("list", _WHATEVER_THE_GPU, hosts)


def remove(names: Sequence[str], hosts: Hosts) -> Outcome:
    for name in map(stack_name, names):
        if hosts.is_local and not Store(local_home(), name).exists():
            raise no_such_stack(name, local_home(), stacks(local_home()))
    return _play("remove", {"dlstack_stack_names": list(names)}, hosts)


def rollback(name: str, hosts: Hosts) -> Outcome:
    return _play("rollback", {**_WHATEVER_THE_GPU, "dlstack_stack_names": [stack_name(name)]}, hosts)


def launcher(name: str) -> str:
    """The program that runs a command in a local stack's environment."""
    store = Store(local_home(), stack_name(name))
    if not store.current:
        raise no_such_stack(name, local_home(), stacks(local_home()))
    path = store.folder / "current" / LAUNCHER
    if not path.exists():
        raise DlstackError(f"The stack {name} is damaged. `dlstack verify {name}` says how to repair it.")
    return str(path)


def _output_of(command: str) -> str:
    return subprocess.run(["sh", "-c", command], capture_output=True, text=True, errors="replace").stdout


def _here(describe: Callable[[], dict[str, Any]]) -> Outcome:
    """Reading this machine needs no Ansible, which takes a second to start."""
    outcome = Outcome()
    outcome.host("localhost").plan = describe()
    return outcome


def _play(name: str, variables: Variables, hosts: Hosts, check: bool = False) -> Outcome:
    from .runner.play import play

    with screen().progress() as show:
        return play(name, variables, hosts, show, check)
