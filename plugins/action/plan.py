"""Solves the request for one host. With `installed`, describes the stacks that are there instead."""

from __future__ import annotations

from typing import Any

from ..plugin_utils.hosts.notebook import with_notebook
from ..plugin_utils.model.values import texts
from ..plugin_utils.planning.installed import installed_plan
from ..plugin_utils.planning.plan import make_plan
from ..plugin_utils.tasks.action import Action
from ..plugin_utils.tasks.host import whole_request


class ActionModule(Action):
    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        request = whole_request(self, args.get("request"))
        if "installed" in args:
            return {"plan": installed_plan(request, args["facts"], texts(args["installed"], "dlstack_name"))}
        facts = with_notebook(
            args["facts"], request, lambda command: self._low_level_execute_command(command)["stdout"]
        )
        plan = make_plan(request, facts)
        return {"plan": plan, "warnings": [f"FORCED past {row['rule']}: {row['reason']}" for row in plan["forced"]]}
