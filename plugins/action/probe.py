"""Runs the probe on the host, in one round trip and with whatever Python 3 is there.

Every role starts here, so its input is checked here too, before anything changes: the names of its variables, and the
`version` of a layer that is to go. The system layers are looked at with `system`, or where `request` has any.
"""

from __future__ import annotations

import shlex
from typing import Any

from ..module_utils.facts import probe
from ..plugin_utils.inputs.system import ROLES
from ..plugin_utils.model.errors import DlstackError
from ..plugin_utils.model.values import text
from ..plugin_utils.tasks.action import Action
from ..plugin_utils.tasks.host import PRIVATE_PYTHON, Host, ScriptFailed, whole_request

_DISCOVERED = "discovered_interpreter_python"


class ActionModule(Action):
    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        host, system, layers = Host(self), bool(args.get("system")), []
        if "request" in args:
            request = whole_request(self, args["request"])
            system = bool(request.system or request.system_upgrade)
            layers = [ROLES[spec.name] for spec in request.system]
        self.reject_misspelt(*layers)
        # As text, the number 9.10 would name 9.1.
        text(args.get("version") or "", "The version")
        try:
            facts = host.ask(probe.probe, host.home, "/", system)
        except ScriptFailed as error:
            raise DlstackError(f"The probe failed on the host:\n{error}") from None
        if host.python:
            # Ansible's own search takes the newest name on PATH, even a pyenv shim that cannot start.
            known = self.task_vars.get("ansible_facts", {}).get(_DISCOVERED) or shlex.quote(host.python)
            return {"facts": facts, "lacks_python": False, "ansible_facts": {_DISCOVERED: known}}
        python = shlex.quote(f"{facts['home']}/{PRIVATE_PYTHON}")
        return {"facts": facts, "lacks_python": not host.has_private_python(facts["home"]), "private_python": python}
