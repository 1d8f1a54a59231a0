from __future__ import annotations

from collections.abc import Iterable

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.amounts import size

from .. import verbs
from ..hosts import Hosts
from ..options import Names, host_options
from ..output.exit import conclude
from ..runner.outcome import HostOutcome


@click.command("clean")
@click.option("--check", is_flag=True, help="Delete nothing; say what would go.")
@click.option("--keep-previous", is_flag=True, help="Keep the generation that each stack can roll back to.")
@host_options
def command(check: bool, keep_previous: bool, hosts: Names, inventories: Names, as_json: bool) -> None:
    """Delete download caches and old generations. The stacks in use stay whole."""

    def lines(host: HostOutcome) -> Iterable[str]:
        yield from (f"{size(row['bytes']):>10}  {row['path']}" for row in host.freed)
        total = size(sum(row["bytes"] for row in host.freed))
        yield f"{'Would free' if check else 'Freed'} {total}." if host.freed else "There is nothing to delete."

    conclude(lambda: verbs.clean(keep_previous, Hosts(hosts, inventories), check), lines, as_json)
