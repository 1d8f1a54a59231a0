from __future__ import annotations

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

from .. import verbs
from ..options import HostFlags, host_options, stack_names
from ..output.exit import conclude


@click.command("rollback")
@click.argument("name", metavar="STACK", shell_complete=stack_names)
@host_options
def command(name: str, host_flags: HostFlags, as_json: bool) -> None:
    """Go back to a stack's earlier generation. Run it again to undo that."""
    conclude(lambda: verbs.rollback(name, host_flags.hosts()), _lines, as_json)


def _lines(host: api.HostOutcome) -> list[str]:
    lines = [f"{name} is back at {api.summary.versions_text(versions)}." for name, versions in host.switched_to.items()]
    return [*lines, *(api.summary.unproven(name) for name, proven in host.proven.items() if proven is False)]
