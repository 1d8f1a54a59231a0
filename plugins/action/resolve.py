"""Adds exact packages to a plan."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from ..module_utils.facts.stack_needs import stack_needs
from ..module_utils.facts.stacks import slim_records
from ..plugin_utils.catalog.load import catalog_paths, load_catalog
from ..plugin_utils.model.facts import Facts
from ..plugin_utils.model.plan import RunPlan
from ..plugin_utils.model.stack import Stack
from ..plugin_utils.model.values import switch
from ..plugin_utils.planning.licence import require_licence, stack_installers
from ..plugin_utils.planning.roles import may_be_settled
from ..plugin_utils.resolver.head_start import HeadStart
from ..plugin_utils.resolver.lock import with_lock
from ..plugin_utils.resolver.tools import ControllerTools
from ..plugin_utils.solver.machine import readable
from ..plugin_utils.tasks.action import Action
from ..plugin_utils.tasks.host import Host
from ..plugin_utils.tasks.sharing import require_root


class ActionModule(Action):
    downloads_here = True

    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        plan, facts = args["plan"], args["facts"]
        if "shared" in plan and plan["stacks"]:
            require_root(self)
            # The probe ran without root, and an earlier release may have left the stacks closed to all others.
            facts["stacks"] = Host(self, shared=True).ask(slim_records, plan["home"])
        tools = self.tools()
        new = {stack["name"] for stack in plan["stacks"] if stack["source"] != "notebook"} - set(facts["stacks"])
        fetches = bool(new) and not self._task.check_mode and not tools.archive
        first = next((stack for stack in plan["stacks"] if stack["name"] in new), None)
        may_begin = fetches and switch(args.get("head_start"), "head_start") and self._builds_here_next(plan)
        head_start = HeadStart(first["recipe"], Path(plan["home"]), tools) if first and may_begin else None
        stacks: list[Stack] = []
        try:
            with ThreadPoolExecutor(1) as meanwhile:
                if fetches:
                    meanwhile.submit(tools.host_tools, driver_stub=False)  # If it fails, its own step says why.
                    meanwhile.submit(tools.for_host, self.is_local)
                stacks = [self._resolved(stack, facts, tools) for stack in plan["stacks"]]
        finally:
            if head_start and not any(head_start.serves(stack["recipe"]) for stack in stacks):
                head_start.call_off()
        self.notices += [warning for stack in stacks for warning in stack.get("warnings", [])]
        plan["stacks"] = stacks
        return {"plan": plan, "may_be_settled": may_be_settled(plan, facts), "log": tools.shell.log}

    def _builds_here_next(self, plan: RunPlan) -> bool:
        """A system layer may well end the run first, as with a reboot."""
        has_layers = any(layer["action"] in ("install", "remove") for layer in plan["layers"])
        is_locked = any(stack.get("locked") for stack in plan["stacks"])
        has_a_builder = not {"stack", *(stack["role"] for stack in plan["stacks"])}.isdisjoint(self.play.play_roles)
        is_for_others = self._play_context.become or "shared" in plan
        return self.is_local and has_a_builder and not (has_layers or is_locked or is_for_others)

    def _resolved(self, stack: Stack, facts: Facts, tools: ControllerTools) -> Stack:
        if stack["source"] == "notebook":
            return stack
        installed = readable(stack["name"], facts["stacks"].get(stack["name"]))
        catalog = load_catalog(catalog_paths(self.variable("dlstack_catalog")))
        needs = partial(Host(self).ask, stack_needs, facts["home"], stack["name"])
        stack = with_lock(stack, installed, self.flag("dlstack_upgrade"), facts["glibc"] or "", tools, catalog, needs)
        require_licence(stack_installers([stack], {stack["name"]: installed}), self.flag("dlstack_accept_eula"))
        return stack
