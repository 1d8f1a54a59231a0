from __future__ import annotations

import sys
from typing import Any

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

from .. import verbs
from ..options import HostFlags, Names, administrator_options, host_options, stack_names, variables_from
from ..output.exit import conclude
from ..output.lines import host_heading
from ..output.terminal import screen


@click.command("remove")
@click.argument("names", nargs=-1, required=True, metavar="STACK...", shell_complete=stack_names)
@click.option("--check", is_flag=True, help="Remove nothing, and list the files that you added or edited.")
@click.option("--force", "force_remove", is_flag=True, help="Remove a stack even if a job is using it.")
@click.option("--discard-files", is_flag=True, help="Delete the files that you added or edited, and do not ask.")
@administrator_options
@host_options
def command(
    names: Names,
    check: bool,
    force_remove: bool,
    discard_files: bool,
    host_flags: HostFlags,
    as_json: bool,
    **flags: Any,
) -> None:
    """Remove stacks or overlays, and their Jupyter kernels. Files that you added to them or edited are saved."""

    def act() -> api.Outcome:
        hosts, variables = host_flags.hosts(), variables_from(flags)
        if not check and not discard_files and sys.stdin.isatty():
            _ask_about_files(verbs.remove(names, hosts, check=True, force=force_remove, variables=variables))
        return verbs.remove(names, hosts, check, force_remove, discard_files, variables)

    def lines(host: api.HostOutcome) -> list[str]:
        done = "Would remove" if check else "Removed"
        return [f"{done} {name}." if name in host.changed_items else f"{name} was not there." for name in names]

    conclude(act, lines, as_json)


def _ask_about_files(preview: api.Outcome) -> None:
    """Name the user's files, if there are any, and end the command unless the user agrees."""
    if preview.exit_code == api.INTERRUPTED:
        raise click.Abort
    hosts = [host for host in preview.hosts.values() if host.user_files]
    for host in hosts:
        heading = [host_heading(host.name)] if len(preview.hosts) > 1 else []
        screen().show([*heading, *api.user_file_lines(host.user_files)], trouble=True)
    if hosts:
        click.confirm("Save them under saved/ in DLSTACK_HOME, and remove the rest?", abort=True, err=True)
