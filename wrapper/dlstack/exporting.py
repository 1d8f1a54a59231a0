"""`dlstack export` as a Python function."""

from __future__ import annotations

from pathlib import Path

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

from .hosts import Hosts
from .runner.play import play


def export(
    name: str, format: str, hosts: Hosts, output: Path | None = None, force: bool = False, shared: bool = False
) -> api.Outcome:
    """Write one host's stack for another tool. `force` replaces an `output` that is not an export."""
    if len(hosts.addresses) > 1 and not hosts.limit:
        raise api.BadInput("An export is of one host's stack. Give --host once.")
    run_play = None if hosts.is_local else lambda chosen: play(chosen, hosts)
    return api.export_stack(name, format, output, force, run_play, shared)
