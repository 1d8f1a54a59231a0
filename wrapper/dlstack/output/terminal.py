"""Where a command's progress and results go. The notebook has a subclass that draws HTML."""

from __future__ import annotations

import contextlib
import os
import shlex
import shutil
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Protocol

import click

from .report import Line

_NOTABLE_SECONDS = 2
_DETAIL_EVERY = 10


class Show(Protocol):
    def __call__(self, step: str, detail: str = "") -> None:
        """A step has started or, with `detail`, has got so far."""


def clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


class Terminal:
    @property
    def variables(self) -> dict[str, Any]:
        """Variables that follow from where the command is typed. Flags and files outrank them."""
        return {}

    def show(self, lines: Sequence[Line], trouble: bool = False) -> None:
        for line in lines:
            click.echo(str(line), err=trouble)

    def next_step(self, stack: Mapping[str, Any]) -> str:
        return f"{_own_name()} shell {stack['name']}"

    @contextlib.contextmanager
    def progress(self) -> Iterator[Show]:
        if not sys.stderr.isatty():
            yield _plain_lines()
            return
        from rich.console import Console
        from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

        columns = (SpinnerColumn(), TimeElapsedColumn(), TextColumn("{task.description}", markup=False))
        console = Console(stderr=True, markup=False, highlight=False)
        with Progress(*columns, console=console, transient=True, redirect_stdout=False) as live:
            task = live.add_task("Start", total=None)
            current, since = "", time.monotonic()

            def show(step: str, detail: str = "") -> None:
                nonlocal current, since
                if detail:
                    return live.update(task, description=f"{step}: {detail}")
                if current and time.monotonic() - since >= _NOTABLE_SECONDS:
                    console.print(f"  {clock(time.monotonic() - since):>7} {current}", style="dim")
                current, since = step, time.monotonic()
                return live.update(task, description=step)

            yield show


def _plain_lines() -> Show:
    started = last = time.monotonic()

    def show(step: str, detail: str = "") -> None:
        nonlocal last
        if not detail or time.monotonic() - last >= _DETAIL_EVERY:
            last = time.monotonic()
            click.echo(f"[{clock(last - started)}] {f'  {detail}' if detail else step}", err=True)

    return show


def _own_name() -> str:
    """How to type this program: from a checkout's own environment it is not on PATH."""
    on_path, running = shutil.which("dlstack"), sys.argv[0]
    same = on_path and os.path.realpath(on_path) == os.path.realpath(running)
    return "dlstack" if same or os.path.basename(running) != "dlstack" else shlex.quote(running)


def screen() -> Terminal:
    """That of the command now running."""
    return click.get_current_context().ensure_object(Terminal)
