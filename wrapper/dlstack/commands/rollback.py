from __future__ import annotations

from typing import Any

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

from .. import verbs
from ..options import HostFlags, administrator_options, host_options, stack_names, variables_from
from ..output.exit import conclude


@click.command("rollback")
@click.argument("name", metavar="STACK", shell_complete=stack_names)
@administrator_options
@host_options
def command(name: str, host_flags: HostFlags, as_json: bool, **flags: Any) -> None:
    """Go back to a stack's earlier generation. Run it again to undo that."""
    conclude(lambda: verbs.rollback(name, host_flags.hosts(), variables_from(flags)), _lines, as_json)


def _lines(host: api.HostOutcome) -> list[str]:
    lines = [f"{name} is back at {api.summary.versions_text(versions)}." for name, versions in host.switched_to.items()]
    return [*lines, *(api.summary.unproven(name) for name, proven in host.proven.items() if proven is False)]
