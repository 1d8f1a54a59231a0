from __future__ import annotations

from collections.abc import Iterable

import click

from .. import verbs
from ..hosts import Hosts
from ..options import Names, host_options, stack_names
from ..output import report
from ..output.exit import conclude
from ..runner.outcome import HostOutcome


@click.command("rollback")
@click.argument("name", metavar="STACK", shell_complete=stack_names)
@host_options
def command(name: str, hosts: Names, inventories: Names, as_json: bool) -> None:
    """Go back to a stack's earlier generation. Again, to come forward."""

    def lines(host: HostOutcome) -> Iterable[str]:
        return [
            f"{name} is back at {report.versions(result['versions'])}."
            for result in host.results
            if "versions" in result
        ]

    conclude(lambda: verbs.rollback(name, Hosts(hosts, inventories)), lines, as_json)
