"""Progress for the commands that download by themselves, without Ansible."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

from .terminal import screen


@contextlib.contextmanager
def downloading_steps() -> Iterator[Callable[[str], None]]:
    """Give the function that starts a step. Each step's bytes are counted afresh."""
    with screen().progress() as show, contextlib.ExitStack() as meter:

        def start(step: str) -> None:
            meter.close()
            show(step)
            meter.enter_context(api.download_meter(lambda line: show(step, line)))

        yield start


@contextlib.contextmanager
def steps_toward(output: Path) -> Iterator[Callable[[str], None]]:
    """Give the same for a command that writes a file. If it is killed, nothing half made stays beside that file."""
    from ..orphans import watched  # It takes long to import, and `--help` imports every command.

    with watched(output.parent), downloading_steps() as start:
        yield start
