"""Adds exact packages to a plan."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from typing import Any

from ..plugin_utils.catalog.load import catalog_paths, load_catalog
from ..plugin_utils.model.facts import Facts
from ..plugin_utils.model.stack import Stack
from ..plugin_utils.planning.licence import require_licence, stack_installers
from ..plugin_utils.resolver.lock import with_lock
from ..plugin_utils.resolver.tools import ControllerTools
from ..plugin_utils.solver.machine import readable
from ..plugin_utils.tasks.action import Action


class ActionModule(Action):
    downloads_here = True

    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        plan, facts = args["plan"], args["facts"]
        tools = self.tools()
        new = {stack["name"] for stack in plan["stacks"] if stack["source"] != "notebook"} - set(facts["stacks"])
        with ThreadPoolExecutor(1) as meanwhile:
            if new and not self._task.check_mode and not tools.archive:
                meanwhile.submit(tools.host_tools, driver_stub=False)  # If it fails, its own step says why.
            stacks = [self._resolved(stack, facts, tools) for stack in plan["stacks"]]
        self.notices += [warning for stack in stacks for warning in stack.get("warnings", [])]
        return {"plan": {**plan, "stacks": stacks}, "log": tools.shell.log}

    def _resolved(self, stack: Stack, facts: Facts, tools: ControllerTools) -> Stack:
        if stack["source"] == "notebook":
            return stack
        installed = readable(stack["name"], facts["stacks"].get(stack["name"]))
        catalog = load_catalog(catalog_paths(self.variable("dlstack_catalog")))
        stack = with_lock(stack, installed, self.flag("dlstack_upgrade"), facts["glibc"] or "", tools, catalog)
        require_licence(stack_installers([stack], {stack["name"]: installed}), self.flag("dlstack_accept_eula"))
        return stack
