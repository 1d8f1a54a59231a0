"""Lets an action say how much has been transferred while a long step runs."""

from __future__ import annotations

import contextlib
import os
import shlex
from collections.abc import Mapping
from typing import Any

from ansible.errors import AnsibleError
from ansible.plugins.action import ActionBase

from ...module_utils.facts.files import read
from ..hosts.traffic import PROGRESS_MARK, local_counters, metered


class Metered(ActionBase):
    progress_file: str | None = None  # on the host; its line is shown in place of the traffic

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

        return (
            metered(self._local_counters, say, every) if here else metered(self._hosts_counters, say, max(every, 3), 2)
        )

    def announce(self, task_vars: Mapping[str, Any], step: str) -> None:
        """Name a long step before it starts."""
        self._display.display(f"step: [{task_vars.get('inventory_hostname')}] {step}")

    def _local_counters(self) -> str:
        return local_counters() + (PROGRESS_MARK + read(self.progress_file) if self.progress_file else "")

    def _hosts_counters(self) -> str:
        command = "cat /proc/net/dev"
        if self.progress_file:
            command += f"; echo; echo {shlex.quote(PROGRESS_MARK.lstrip())}; cat {shlex.quote(self.progress_file)}"
        with contextlib.suppress(AnsibleError, OSError):
            return str(self._connection.exec_command(command, sudoable=False)[1].decode(errors="replace"))
        return ""


class Sending(Metered):
    """Adds progress to one of Ansible's own actions that sends a file to the host."""

    def run(self, tmp: None = None, task_vars: Mapping[str, Any] | None = None) -> dict[str, Any]:
        with contextlib.nullcontext() if self.is_local else self.metered(task_vars or {}, here=False):
            result: dict[str, Any] = super().run(tmp, task_vars)
        return result
