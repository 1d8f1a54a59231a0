"""Lets an action say how much has been transferred while a long step runs."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Mapping
from typing import Any

from ansible.errors import AnsibleError
from ansible.plugins.action import ActionBase

from ..hosts.traffic import local_counters, metered


class Metered(ActionBase):
    @property
    def is_local(self) -> bool:
        return str(self._connection.transport).rpartition(".")[2] == "local"

    def metered(self, task_vars: Mapping[str, Any], here: bool) -> contextlib.AbstractContextManager[None]:
        """Report the controller's traffic if `here`, else the host's."""
        host = task_vars.get("inventory_hostname")
        # The wrapper redraws one line. Plain Ansible prints a new one each time.
        every = 1 if "DLSTACK_WRAPPED" in os.environ else 15

        def say(line: str) -> None:
            self._display.display(f"traffic: [{host}] {line}")

        return metered(local_counters, say, every) if here else metered(self._hosts_counters, say, max(every, 3), 2)

    def _hosts_counters(self) -> str:
        with contextlib.suppress(AnsibleError, OSError):
            return str(self._connection.exec_command("cat /proc/net/dev", sudoable=False)[1].decode(errors="replace"))
        return ""


class Sending(Metered):
    """Adds progress to one of Ansible's own actions that sends a file to the host."""

    def run(self, tmp: None = None, task_vars: Mapping[str, Any] | None = None) -> dict[str, Any]:
        with contextlib.nullcontext() if self.is_local else self.metered(task_vars or {}, here=False):
            result: dict[str, Any] = super().run(tmp, task_vars)
        return result
