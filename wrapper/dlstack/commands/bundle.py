from __future__ import annotations

import shlex
import sys
from pathlib import Path

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

from ..options import Names, catalog_option
from ..output.downloads import steps_toward
from ..output.terminal import screen


@click.command("bundle")
@click.option(
    "--lock",
    type=click.Path(path_type=Path),
    default=api.LOCK_NAME,
    help=f"The lock to pack. By default ./{api.LOCK_NAME}.",
)
@click.option("--locked", is_flag=True, hidden=True, expose_value=False)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    default="dlstack-bundle.tar",
    help="The file to write. By default ./dlstack-bundle.tar.",
)
@catalog_option
def command(lock: Path, output: Path, catalog: Names) -> None:
    """Pack a lock's stacks, and all that installs them, for hosts with no network."""
    try:
        with steps_toward(output) as show_step:
            bundle = api.write_bundle(lock, output, catalog, show_step)
    except (api.DlstackError, OSError) as error:
        failure = api.failure_of(error)
        screen().show([api.explain(dict(failure))], trouble=True)
        sys.exit(failure["exit_code"])
    file, folder = shlex.quote(str(output)), bundle.folder
    lines = [
        *bundle.notices,
        f"Wrote {output}, {api.size(output.stat().st_size)}. To install it: dlstack run --bundle {file}",
    ]
    if bundle.has_dlstack:
        lines.append(f"On a host that lacks dlstack too: tar -xf {file} && {folder}/dlstack run --bundle {folder}")
    screen().show(lines)
