"""Progress for the commands that download by themselves, without Ansible."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator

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
