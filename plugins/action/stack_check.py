"""Hands the module the check programs that a stack calls for."""

from __future__ import annotations

from typing import Any

from ..plugin_utils.planning.checks import check_context, check_files, missing_checks, texts_of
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
        result = self.module("dlstack.gpu.stack_check", arguments)
        missing = missing_checks(stack)
        if not missing or "checks" not in result:
            return result
        checks = [*result["checks"], *({**check, "stack": stack["name"]} for check in missing)]
        messages = [result["msg"]] if result.get("failed") else []
        messages += [check["detail"] for check in missing]
        return {**result, "failed": True, "checks": checks, "msg": "\n".join(messages)}
