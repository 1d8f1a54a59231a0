"""Keeps services from starting while their packages are installed."""

from __future__ import annotations

import contextlib
import os
from pathlib import Path
from typing import Iterator, Sequence

from ..common.commands import Shell
from ..common.files import write_atomically

RUNTIME_UNITS = Path("/run/systemd/system")


@contextlib.contextmanager
def services_held(names: Sequence[str], shell: Shell) -> Iterator[None]:
    """Have systemd skip the services' starts. A package starts its service, and may fail to install if that fails."""
    if not names or not RUNTIME_UNITS.is_dir():
        yield
        return
    files = [RUNTIME_UNITS / f"{name}.service.d/dlstack.conf" for name in names]
    for file in files:
        # Should this process be killed, the condition lapses with it.
        write_atomically(file, f"[Unit]\nConditionPathExists=!/proc/{os.getpid()}\n".encode())
    try:
        shell.attempt(["systemctl", "daemon-reload"])
        yield
    finally:
        for file in files:
            file.unlink()
        shell.attempt(["systemctl", "daemon-reload"])
