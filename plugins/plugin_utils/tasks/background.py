"""Lets a task go on after Ansible has taken its fork back, so that any number of hosts can work at the same time.

Ansible's own `async` takes a module, which an old host cannot run, and leaves its job running after an interrupt.
Here a process on the controller keeps the connection, and ends it with the playbook.
"""

from __future__ import annotations

import json
import os
import signal
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from ansible.errors import AnsibleConnectionFailure

from ...module_utils.common.files import write_atomically
from ...module_utils.common.hashes import key_of
from .action import shared_folder

_TICK = 0.2
_GRACE_SECONDS = 10  # in which the other hosts may fail in their own words


class Team:
    """Hosts that work together. Once one has failed, the others are not waited for."""

    def __init__(self, identity: object) -> None:
        self.folder = shared_folder() / "teams" / key_of(identity)
        self.failed = self.folder / "failed"

    def start(self, name: str, work: Callable[[], dict[str, Any]], limit: int) -> None:
        """Call `work` for a host, in a process of its own. A result with `failed` stops the others."""
        playbook = os.getppid()
        self.folder.mkdir(parents=True, exist_ok=True)
        if os.fork():
            return
        try:
            os.setsid()
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
            threading.Thread(target=self._watch, args=(name, playbook, limit), daemon=True).start()
            self._end(name, work())
        except AnsibleConnectionFailure as error:
            self._end(name, {"failed": True, "why": f"the connection to {name} broke: {error}"})
        except Exception as error:
            self._end(name, {"failed": True, "why": str(error)})
        finally:
            os._exit(1)

    def wait(self, name: str, limit: int) -> dict[str, Any]:
        """Return what `work` returned or else, under `why`, what kept it from that."""
        deadline = time.monotonic() + limit + _GRACE_SECONDS
        while not self._result(name).exists():
            if time.monotonic() > deadline:
                return {"failed": True, "why": f"no answer in {limit} seconds"}
            time.sleep(_TICK)
        return dict(json.loads(self._result(name).read_text()))

    def _result(self, name: str) -> Path:
        return self.folder / f"{key_of(name)}.json"

    def _watch(self, name: str, playbook: int, limit: int) -> None:
        deadline = time.monotonic() + limit
        while time.monotonic() < deadline:
            time.sleep(_TICK)
            if not (self.folder.exists() and _runs(playbook)):
                _stop()
            if self.failed.exists():
                deadline = min(deadline, time.monotonic() + _GRACE_SECONDS)
        why = f"it was stopped, as {self.failed.read_text()} had failed" if self.failed.exists() else None
        self._end(name, {"failed": True, "why": why or f"no answer in {limit} seconds"})

    def _end(self, name: str, result: dict[str, Any]) -> NoReturn:
        try:
            if result.get("failed") and not self.failed.exists():
                self.failed.write_text(name)
            write_atomically(self._result(name), json.dumps(result).encode())
        finally:
            _stop()


def _runs(process: int) -> bool:
    try:
        os.kill(process, 0)
    except OSError:
        return False
    return True


def _stop() -> NoReturn:
    """End this process and its ssh."""
    os.killpg(0, signal.SIGTERM)
    os._exit(0)
