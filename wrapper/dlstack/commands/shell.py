from __future__ import annotations

import os
import shutil

import click

from ..options import shared_stack, stack_names
from ..shell import enter, shell_command


@click.command("shell")
@click.argument("name", metavar="STACK", shell_complete=stack_names)
@shared_stack
def command(name: str, shared: bool) -> None:
    """Open your shell in a stack's environment. Type `exit` to leave it."""
    enter(name, shell_command(os.environ.get("SHELL") or shutil.which("bash") or "sh"), shared)
