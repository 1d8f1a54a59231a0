from __future__ import annotations

from typing import Any

import click

from ..changing import change, change_options
from ..options import Names, accept_eula, stack_names


@click.command("add")
@click.argument("name", metavar="STACK", shell_complete=stack_names)
@click.argument("requirements", nargs=-1, required=True, metavar="REQUIREMENT...")
@accept_eula
@change_options
def command(name: str, requirements: Names, **flags: Any) -> None:
    """Add packages to a stack, or give them other versions. Every other version stays."""
    change(name, requirements, (), **flags)
