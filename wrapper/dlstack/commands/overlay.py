from __future__ import annotations

from collections.abc import Iterator

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

from .. import verbs
from ..options import HostFlags, Names, host_options, stack_names
from ..output.exit import conclude
from ..output.terminal import screen


@click.command("overlay")
@click.argument("stack", shell_complete=stack_names)
@click.option("--with", "packages", multiple=True, metavar="REQUIREMENT", help="Install a package in the overlay.")
@click.option("--without", multiple=True, metavar="NAME", help="Uninstall one of the overlay's packages.")
@click.option("--name", metavar="NAME", help="Name the overlay. By default it has its stack's name.")
@click.option("--check", is_flag=True, help="Change nothing, and say whether anything would change.")
@host_options
def command(
    stack: str, packages: Names, without: Names, name: str | None, check: bool, host_flags: HostFlags, as_json: bool
) -> None:
    """Put your own packages and Jupyter kernel on top of a shared stack. Run it again to rebuild the overlay."""

    def lines(host: api.HostOutcome) -> Iterator[str]:
        if check:
            yield f"The overlay {name or stack} {'would change' if host.changed else 'is as asked'}."
            return
        (made,) = host.stacks
        packages = api.summary.versions_text(made["overlay"]["packages"])
        yield f"{click.style(made['name'], bold=True)}  {made['path']}"
        yield f"  An overlay on {made['overlay']['stack']}: {api.summary.versions_text(made['versions'])}"
        yield f"  Its own packages: {packages or 'none yet. Inside it, `pip install` adds them'}."
        if not host.changed:
            yield "  Unchanged."
        if not (host_flags.addresses or host_flags.inventories):
            yield f"\nNext: {screen().next_step(made)}"

    conclude(lambda: verbs.overlay(stack, host_flags.hosts(), name, packages, without, check), lines, as_json)
