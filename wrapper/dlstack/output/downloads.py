"""Progress for the commands that download by themselves, without Ansible."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator

from ansible_collections.dlstack.gpu.plugins.plugin_utils.hosts.traffic import local_counters, metered

from .terminal import screen


@contextlib.contextmanager
def downloading_steps() -> Iterator[Callable[[str], None]]:
    """Gives the function that starts a step. Each step's bytes are counted afresh."""
    with screen().progress() as show, contextlib.ExitStack() as meter:

        def start(step: str) -> None:
            meter.close()
            show(step)
            meter.enter_context(metered(local_counters, lambda line: show(step, line), every=1))

        yield start
