"""Surveys the host in one round trip, and diagnoses it on the controller."""

from __future__ import annotations

from typing import Any

from ..module_utils.common.commands import last_lines
from ..plugin_utils.diagnosis.fix_commands import Context
from ..plugin_utils.diagnosis.host import remote
from ..plugin_utils.diagnosis.host.diagnose import examine
from ..plugin_utils.model.errors import DlstackError
from ..plugin_utils.model.values import text, texts
from ..plugin_utils.tasks.action import Action
from ..plugin_utils.tasks.host import Host


class ActionModule(Action):
    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        self.check_variable_names()
        given = Context(
            gpus=texts(self.variable("dlstack_gpu"), "dlstack_gpu"),
            catalog_files=texts(self.variable("dlstack_catalog"), "dlstack_catalog"),
            address=None if self.is_local else self._address(),
        )
        return {"diagnosis": examine(given.on(self._survey))}

    def _survey(self) -> dict[str, Any]:
        python = Host(self).own_python()
        examined, home = (text(self.variable(name) or "", name) for name in ("dlstack_python", "dlstack_home"))
        done = self._low_level_execute_command(f"{python} -I -B -", in_data=remote.program(examined, home).encode())
        facts = remote.answer(done["stdout"])
        if not facts:
            said = last_lines(done["stderr"] + done["stdout"])
            raise DlstackError(f"The host needs Python 3.5 or later, and {python} failed:\n{said}")
        return facts

    def _address(self) -> str:
        """As --host takes it."""
        host = str(self.variable("ansible_host") or self.variable("inventory_hostname"))
        user, port = self.variable("ansible_user"), self.variable("ansible_port")
        return f"{user}@" * bool(user) + (f"[{host}]" if ":" in host else host) + f":{port}" * bool(port)
