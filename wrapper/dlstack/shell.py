"""Runs a command, or an interactive shell, in a stack's environment."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NoReturn

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

STARTUP = Path(__file__).with_name("startup")


def enter(name: str, command: Iterable[str], shared: bool = False) -> NoReturn:
    """Replace this process with the command, in the stack's environment."""
    try:
        launcher, proven = api.enter_stack(name, shared)
    except api.DlstackError as error:
        click.echo(api.printable(str(error)), err=True)
        sys.exit(error.exit_code)
    if proven is False:
        click.echo(f"Warning: {api.summary.unproven(name)}", err=True)
    # Python ignores SIGPIPE, and the command would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execv(launcher, [launcher, *command])


def shell_command(shell: str) -> list[str]:
    """Return the command that starts the shell with the stack's paths in front.

    They are set again after the user's start-up files, which commonly put conda, pyenv or a system CUDA there.
    """
    kind = os.path.basename(shell)
    if kind == "bash":
        return [shell, "--rcfile", str(STARTUP / "bashrc")]
    if kind == "zsh":
        users = os.environ.get("ZDOTDIR", os.path.expanduser("~"))
        return ["env", f"DLSTACK_ZDOTDIR={users}", f"ZDOTDIR={STARTUP}", shell]
    return [shell]
