"""Checks the persistence daemon. Without it CUDA works, but each program waits for the GPUs to start."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Iterator

from ..facts.commands import attempt
from ..facts.files import find, read
from .driver_services import PERSISTENCE, UNITS
from .task import verdict

if TYPE_CHECKING:
    from ...plugin_utils.model.check import Check

_NAME = "persistence-daemon"


def persistence_daemon(root: str = "/") -> Iterator[Check]:
    """Check the daemon where systemd is to start it. One that somebody has stopped is no fault."""
    is_enabled = os.path.islink(f"{root}{UNITS}/multi-user.target.wants/{PERSISTENCE}.service")
    if not is_enabled or not os.path.isdir(f"{root}/run/systemd/system"):
        return
    # The kernel keeps 15 characters of a process's name. Without D-Bus, systemctl answers only root.
    runs = any(read(path) == PERSISTENCE[:15] for path in find(root, "proc/[0-9]*/comm"))
    state = "active" if runs else attempt(["systemctl", "is-active", PERSISTENCE])[1].strip()
    if state == "active":
        yield verdict("driver", _NAME, "cpu", "passed", "it is running")
    elif state == "failed":
        detail = f"it failed: see journalctl -u {PERSISTENCE}, and then: sudo systemctl start {PERSISTENCE}"
        yield verdict("driver", _NAME, "cpu", "failed", detail)
    else:
        yield verdict("driver", _NAME, "cpu", "skipped", f"it is not running: sudo systemctl start {PERSISTENCE}")
