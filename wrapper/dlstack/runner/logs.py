"""The log of one playbook. A log that cannot be written, as on a full disk, must not hide what the run found."""

from __future__ import annotations

import contextlib
import os
import tempfile
import time
from pathlib import Path

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

from .runner import Event

KEPT = 30


class Log:
    def __init__(self, name: str) -> None:
        self.path: Path | None = None
        with contextlib.suppress(OSError):
            self.path = _new_file(name)

    def add(self, event: Event) -> None:
        printed = event.get("stdout", "").replace("\r", "").strip()
        if event["event"] in ("runner_on_ok", "runner_item_on_ok"):
            printed += "\n" + event["event_data"]["res"].get("log", "")
        if self.path and printed.strip():
            try:
                with self.path.open("a", encoding="utf-8", errors="replace") as file:
                    file.write(api.redacted(printed.strip()) + "\n")
            except OSError:
                self.path = None  # A log with a gap would mislead, so it is not named.


def _new_file(name: str) -> Path:
    """Create an empty log, and delete all but the newest of the earlier ones."""
    folder = Path(os.environ.get("XDG_STATE_HOME") or "~/.local/state").expanduser() / "dlstack/logs"
    folder.mkdir(parents=True, exist_ok=True)
    for old in sorted(folder.glob("*.log"))[:-KEPT]:
        old.unlink(missing_ok=True)
    descriptor, path = tempfile.mkstemp(".log", f"{time.strftime('%Y%m%d-%H%M%S')}-{name}-", folder)
    os.close(descriptor)
    return Path(path)
