"""Hands the module the server's programs and unit, and tells a tunnel how Ansible reaches the host."""

from __future__ import annotations

from typing import Any

from ..module_utils.jupyter.lab import NAME
from ..plugin_utils.hosts.ssh import SETTINGS, ssh_arguments
from ..plugin_utils.tasks.action import Action
from ..plugin_utils.tasks.templates import ROLES, rendered

_ROLE = "jupyter_server"


class ActionModule(Action):
    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        files, units = {}, {}
        if args.get("state") == "started":
            files = {path.name: path.read_text(encoding="utf-8") for path in (ROLES / _ROLE / "files").glob("*.py")}
            units = {kind: rendered(_ROLE, "dlstack-jupyter.service.j2", unit_kind=kind) for kind in ("system", "user")}
        result = self.module("dlstack.gpu.lab_service", {**args, "name": NAME, "files": files, "units": units})
        result["connection"] = str(self._connection.transport).rpartition(".")[2]
        if result["connection"] == "ssh":
            settings = {variable: self._connection.get_option(option) for variable, option in SETTINGS.items()}
            result["ssh"] = ssh_arguments(settings)
        return result
