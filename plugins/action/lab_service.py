"""Hands the module the server's programs, and tells a tunnel how Ansible reaches the host."""

from __future__ import annotations

from typing import Any

from ..module_utils.jupyter.lab import NAME
from ..plugin_utils.hosts.ssh import SETTINGS, ssh_arguments
from ..plugin_utils.planning.checks import ROLES, texts_of
from ..plugin_utils.tasks.action import Action


class ActionModule(Action):
    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        programs = (ROLES / "jupyter_server/files").glob("*.py") if args["state"] == "started" else ()
        result = self.module("dlstack.gpu.lab_service", {**args, "name": NAME, "files": texts_of(programs)})
        result["connection"] = str(self._connection.transport).rpartition(".")[2]
        if result["connection"] == "ssh":
            settings = {variable: self._connection.get_option(option) for variable, option in SETTINGS.items()}
            result["ssh"] = ssh_arguments(settings)
        return result
