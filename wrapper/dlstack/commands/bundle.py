from __future__ import annotations

import shlex
import sys
from pathlib import Path

import click

from ansible_collections.dlstack.gpu.plugins.module_utils.common.commands import StepFailed
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.lock_file import NAME, read_bundled_lock, read_lock
from ansible_collections.dlstack.gpu.plugins.plugin_utils.locks.bundle import ROOT
from ansible_collections.dlstack.gpu.plugins.plugin_utils.locks.create_bundle import pack
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.amounts import size
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput, DlstackError

from ..output.downloads import downloading_steps
from ..output.terminal import screen
from ..self_bundle import add_dlstack_itself


@click.command("bundle")
@click.option("--lock", type=click.Path(path_type=Path), default=NAME, help=f"The lock to pack; by default ./{NAME}.")
@click.option("--locked", is_flag=True, hidden=True, expose_value=False)
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), default=f"{ROOT}.tar", help="Write it here."
)
def command(lock: Path, output: Path) -> None:
    """Pack a lock's stacks, and all that installs them, for hosts with no network."""
    try:
        held = read_lock(lock)
        if not output.absolute().parent.is_dir():
            raise BadInput(f"There is no folder {output.parent}.")
        if output.exists():
            read_bundled_lock(output)  # Only a bundle is overwritten.
        with downloading_steps() as show:
            pack(held, output.absolute(), show, add_dlstack_itself)
    except (DlstackError, StepFailed, OSError) as error:
        screen().show([str(error)], trouble=True)
        sys.exit(getattr(error, "exit_code", 1))
    name, layers = shlex.quote(str(output)), held.content["system"]
    screen().show(
        [
            *[f"The lock's system layers are not in it: {', '.join(layers)}."] * bool(layers),
            f"Wrote {output}, {size(output.stat().st_size)}. To install it: dlstack run --bundle {name}",
            f"On a host that lacks dlstack too: tar -xf {name} && {ROOT}/dlstack run --bundle {ROOT}",
        ]
    )
