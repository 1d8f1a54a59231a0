from __future__ import annotations

from typing import Any

import click

from ..changing import change, change_options
from ..options import Names, stack_names


@click.command("drop")
@click.argument("name", metavar="STACK", shell_complete=stack_names)
@click.argument("packages", nargs=-1, required=True, metavar="NAME...")
@change_options
def command(name: str, packages: Names, **flags: Any) -> None:
    """Take packages out of a stack, with what only they needed. Every other version stays."""
    change(name, (), packages, **flags)
