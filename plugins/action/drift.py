"""Compares a host with the request or lock. Only reads, and asks no package source."""

from __future__ import annotations

from typing import Any

from ..plugin_utils.locks.drift import drift, host_state
from ..plugin_utils.model.errors import Refusal
from ..plugin_utils.tasks.action import Action
from ..plugin_utils.tasks.alike import plan_once
from ..plugin_utils.tasks.host import Host
from ..plugin_utils.tasks.probing import probed


class ActionModule(Action):
    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        self.check_variable_names()
        host = args if "facts" in args else probed(self, system=True, shared=self.flag("dlstack_shared"))
        facts, can_inspect = host["facts"], args.get("can_inspect", not host.get("lacks_python"))
        try:
            plan = plan_once(self, self.request(), facts)
        except Refusal as refusal:
            refused = {"subject": "host", "detail": str(refusal)}
            return {"changed": True, "host_state": host_state(facts), "drift": [refused]}
        there = [stack["name"] for stack in plan["stacks"] if stack["name"] in facts["stacks"] and can_inspect]
        found = drift(plan, facts, Host(self, host.get("private_python")).inspect(facts["home"], there))
        return {"changed": bool(found), "plan": plan, "host_state": host_state(facts), "drift": found}
