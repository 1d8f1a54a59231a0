"""Describes the host, for the roles that need no plan."""

from __future__ import annotations

from typing import Any

from ..plugin_utils.tasks.action import Action
from ..plugin_utils.tasks.probing import probed


class ActionModule(Action):
    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        self.check_variable_names()
        system = bool(args.get("system"))
        if "request" in args:
            system = self.request(args["request"]).concerns_system
        return probed(self, system)
