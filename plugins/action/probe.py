"""Describes the host, for the roles that need no plan."""

from __future__ import annotations

from typing import Any

from ..module_utils.facts.other_stacks import other_stacks
from ..plugin_utils.model.values import switch
from ..plugin_utils.tasks.action import Action
from ..plugin_utils.tasks.host import Host
from ..plugin_utils.tasks.probing import probed


class ActionModule(Action):
    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        self.check_variable_names()
        system = bool(args.get("system"))
        if "request" in args:
            system = self.request(args["request"]).concerns_system
        result = probed(self, system, switch(args.get("shared"), "shared"))
        if switch(args.get("others"), "others"):
            result["others"] = Host(self).ask(other_stacks, result["facts"]["home"])
        return result
