"""`%dlstack COMMAND` is the command line; `%%dlstack STACK` runs its cell in that stack."""

from __future__ import annotations

import atexit
import os
import shlex
import sys
from typing import Any

import click
from IPython.core.error import UsageError

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

from ..cli import main
from .kernel import CellError, Result, StackKernel
from .output import Notebook


class DlstackFailed(CellError):
    """Stops "Run all". The reason is already on the screen."""


class Magics:
    def __init__(self, shell: Any) -> None:
        self.shell, self.notebook = shell, Notebook()
        self.kernels: dict[str, StackKernel] = {}

    def line(self, line: str) -> None:
        """Run a dlstack command, as in `%dlstack run mxnet`. `%dlstack restart STACK` forgets a stack's state."""
        try:
            words = shlex.split(line, comments=True) or ["--help"]
        except ValueError as error:
            raise UsageError(f"{error} in: {line}") from None
        if words[0] == "restart":
            self.close(*(self._stack_for(name) for name in words[1:]))
        elif words[0] in ("exec", "shell"):
            raise UsageError("Start a cell with %%dlstack STACK, or run a program with !dlstack exec STACK -- COMMAND.")
        elif code := self._command(words):
            raise DlstackFailed(f"dlstack {words[0]} ended with exit code {code}.")

    def cell(self, line: str, cell: str) -> Result | None:
        """Run this cell in a lasting kernel of the named stack, as in `%%dlstack mxnet`."""
        typed = line.partition("#")[0].strip()
        if typed in self.notebook.own_stacks and typed not in api.installed_versions():
            if not self.shell.run_cell(cell).success:
                raise CellError("", [""])
            return None
        name = self._stack_for(typed)
        try:
            launcher = api.launcher(name)
        except api.DlstackError as error:
            raise UsageError(f"{error} To make one: %dlstack run {name}") from None
        kernel = self.kernels.get(name)
        if kernel and kernel.is_alive and kernel.generation != os.path.realpath(launcher):
            print(f"The stack {name} has changed, so its kernel starts afresh.", file=sys.stderr)
            self.close(name)
        elif kernel and not kernel.is_alive:
            self.close(name)
        if name not in self.kernels:
            self.kernels[name] = StackKernel(launcher)
        return self.kernels[name].run(cell)

    def close(self, *names: str) -> None:
        """End the named kernels, or all."""
        for name in [name for name in self.kernels if name in names or not names]:
            self.kernels.pop(name).close()

    def _command(self, words: list[str]) -> int:
        """Run a command in this process, and return its exit code."""
        try:
            main.main(words, "%dlstack", standalone_mode=False, obj=self.notebook)
        except click.ClickException as error:
            raise UsageError(error.format_message()) from None
        except click.Abort:
            return api.INTERRUPTED
        except SystemExit as ending:
            return int(ending.code or 0)
        return 0

    def _stack_for(self, typed: str) -> str:
        """Return the stack that is meant by its name, by a framework that it alone has, or by being the only one."""
        installed = api.installed_versions()
        if typed in installed:
            return typed
        component = api.spec_name(typed)
        holders = [name for name, versions in installed.items() if not typed or component in versions]
        if typed and not holders:
            return typed  # The caller says that there is no such stack.
        if len(holders) != 1:
            raise UsageError(f"Name a stack, as in %%dlstack NAME. The choice is: {api.listed(holders, 'or')}.")
        return holders[0]


def register(shell: Any) -> None:
    magics = Magics(shell)
    shell.register_magic_function(magics.line, "line", "dlstack")
    shell.register_magic_function(magics.cell, "cell", "dlstack")
    atexit.register(magics.close)
