"""The commands as Python functions. Each takes the dlstack_* variables, and returns the outcome of each host.

The variable dlstack_shared turns a command to the shared stacks, and ansible_become_password is sudo's password.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

from .exporting import export as export
from .health.check import health as health
from .hosts import Hosts
from .runner.play import play

Variables = Mapping[str, Any]


def plan(variables: Variables, hosts: Hosts) -> api.Outcome:
    """Choose versions, and change nothing."""
    if hosts.is_local:
        return api.plan_here(variables)
    return play(api.plays.plan(variables), hosts)


def run(variables: Variables, hosts: Hosts, check: bool) -> api.Outcome:
    """Choose, install and check. With `check`, only find what would change."""
    chosen = api.plays.run(variables, hosts.is_local, check)
    may_be_idle = hosts.is_local and not check and variables.get("dlstack_verify") is False
    return (api.run_here_if_settled(variables) if may_be_idle else None) or play(chosen, hosts, check)


def change(
    name: str, add: Sequence[str], drop: Sequence[str], variables: Variables, hosts: Hosts, check: bool = False
) -> api.Outcome:
    """Add requirements to a stack's saved request and drop names from it. Every other version stays."""
    chosen = api.plays.change(name, add, drop, variables)
    return play(_on_stacks(chosen, [name], hosts), hosts, check)


def overlay(
    stack: str,
    hosts: Hosts,
    name: str | None = None,
    add: Sequence[str] = (),
    drop: Sequence[str] = (),
    check: bool = False,
) -> api.Outcome:
    """Make the user's overlay on a stack, or rebuild it, and install or uninstall packages in it."""
    return play(api.plays.overlay(stack, name, add, drop), hosts, check)


def diff(variables: Variables, hosts: Hosts) -> api.Outcome:
    """Compare hosts with a request or a lock."""
    return play(api.plays.diff(variables), hosts)


def clean(keep_previous: bool, hosts: Hosts, check: bool, variables: Variables | None = None) -> api.Outcome:
    """Delete download caches and old generations. With `check`, only find what would go."""
    chosen = api.plays.clean(keep_previous).with_variables(variables or {})
    if hosts.is_local and not chosen.is_shared:
        return api.clean_here(keep_previous, check)
    return play(chosen, hosts, check)


def verify(names: Sequence[str], variables: Variables, hosts: Hosts) -> api.Outcome:
    """Check the named stacks again. With no names, check all stacks and system layers."""
    return play(api.plays.verify(names, variables), hosts)


def list_stacks(hosts: Hosts) -> api.Outcome:
    """Describe the installed stacks in each host's plan."""
    if hosts.is_local:
        return api.list_here()
    return play(api.plays.list_stacks(), hosts)


def remove(
    names: Sequence[str],
    hosts: Hosts,
    check: bool = False,
    force: bool = False,
    discard_files: bool = False,
    variables: Variables | None = None,
) -> api.Outcome:
    """Remove stacks or overlays with their kernels, and save the user's files in them. `force` removes one in use."""
    chosen = api.plays.remove(names, force, discard_files).with_variables(variables or {})
    return play(_on_stacks(chosen, names, hosts, or_overlays=True), hosts, check)


def rollback(name: str, hosts: Hosts, variables: Variables | None = None) -> api.Outcome:
    """Switch a stack to its earlier generation."""
    chosen = api.plays.rollback(name).with_variables(variables or {})
    return play(_shared_if_meant(chosen, [name], hosts), hosts)


def launcher(name: str) -> str:
    """Return the program that runs a command in the environment of a stack on this machine."""
    return api.launcher(name)


def _on_stacks(chosen: api.plays.Play, names: Sequence[str], hosts: Hosts, or_overlays: bool = False) -> api.plays.Play:
    """Return the play for stacks that must be there. On this machine, a wrong name is refused before Ansible starts."""
    chosen = _shared_if_meant(chosen, names, hosts)
    if hosts.is_local:
        for name in names:
            api.require_stack(name, chosen.is_shared, or_overlays)
    return chosen


def _shared_if_meant(chosen: api.plays.Play, names: Sequence[str], hosts: Hosts) -> api.plays.Play:
    """Root need not give --shared for the shared stacks of this machine."""
    return chosen.with_variables(api.plays.sharing(hosts.is_local and api.stand_for_shared_stacks(names)))
