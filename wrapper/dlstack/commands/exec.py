from __future__ import annotations

import click

from ..options import Names, shared_stack, stack_names
from ..shell import enter


@click.command("exec", context_settings={"allow_interspersed_args": False})
@shared_stack
@click.argument("name", metavar="STACK", shell_complete=stack_names)
@click.argument("words", nargs=-1, metavar="-- COMMAND...", type=click.UNPROCESSED)
def command(name: str, words: Names, shared: bool) -> None:
    """Run a command in a stack's environment."""
    if words[:1] == ("--shared",):  # click reads no option after the stack's name.
        words, shared = words[1:], True
    words = words[1:] if words[:1] == ("--",) else words
    if not words:
        raise click.UsageError(f"Give a command, as in: dlstack exec {name} -- python train.py")
    enter(name, words, shared)
