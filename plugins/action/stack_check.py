"""Hands the module the check programs that a stack calls for."""

from __future__ import annotations

from typing import Any

from ..plugin_utils.planning.checks import check_context, check_files, texts_of
from ..plugin_utils.tasks.action import Action


class ActionModule(Action):
    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        stack, plan = args["stack"], args["plan"]
        arguments = {
            "home": plan["home"],
            "name": stack["name"],
            "generation": args.get("generation"),
            "python": stack.get("python"),
            "files": texts_of(check_files(stack)),
            "context": check_context(stack, plan["gpu_found"], self.flag("dlstack_require_gpu")),
        }
        return self.module("dlstack.gpu.stack_check", arguments)
