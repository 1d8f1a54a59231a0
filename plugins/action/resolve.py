"""Adds exact packages to a plan."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from typing import Any

from ..plugin_utils.model.errors import LicenceNeeded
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
        warnings = [warning for stack in stacks for warning in stack.get("warnings", [])]
        return {
            "plan": {**plan, "stacks": stacks},
            "cached": bool(self.cache_folder()),
            "notices": warnings,
            "warnings": warnings,
            "log": tools.shell.log,
        }

    def _resolved(self, stack: dict[str, Any], facts: dict[str, Any], tools: ControllerTools) -> dict[str, Any]:
        if stack["source"] == "notebook":
            return stack
        installed = readable(stack["name"], facts["stacks"].get(stack["name"]))
        stack = with_lock(stack, installed, self.flag("dlstack_upgrade"), facts["glibc"], tools)
        self._require_licence(stack, installed["recipe"]["runfiles"] if installed else [])
        return stack

    def _require_licence(self, stack: dict[str, Any], accepted: list[Any]) -> None:
        if stack["recipe"]["runfiles"] not in ([], accepted) and not self.flag("dlstack_accept_eula"):
            raise LicenceNeeded(
                f"CUDA {stack['recipe']['cuda']} for {stack['name']} comes from NVIDIA's installer, which requires you "
                "to accept its licence, https://docs.nvidia.com/cuda/eula/."
            )
