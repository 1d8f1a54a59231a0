"""Inspects a stack's files, and hands the module the check programs that the stack calls for."""

from __future__ import annotations

import os
from typing import Any

from ..module_utils.facts.places import SHARED_HOME
from ..module_utils.stacks.checks import proves
from ..plugin_utils.catalog.load import catalog_paths, load_catalog
from ..plugin_utils.model.check import Check
from ..plugin_utils.model.plan import Plan
from ..plugin_utils.model.stack import Stack
from ..plugin_utils.model.values import switch
from ..plugin_utils.planning.checks import (
    check_context,
    check_files,
    files_verdict,
    missing_checks,
    overlay_verdict,
    texts_of,
    with_lost_kernel,
)
from ..plugin_utils.resolver.mending import mended
from ..plugin_utils.tasks.action import Action
from ..plugin_utils.tasks.host import Host


class ActionModule(Action):
    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        stack = args["stack"]
        is_inspected = switch(args.get("inspected"), "inspected")
        files = [overlay_verdict(stack["overlay"])] if "overlay" in stack else []
        if stack["source"] != "notebook" and all(check["status"] == "passed" for check in files):
            files.append(self._files_verdict(args, is_inspected))
        if any(check["status"] == "failed" for check in files):
            return _with_verdict({}, files, stack["name"])
        has_lost_kernel = stack.get("kernel_is_lost", False) and not is_inspected
        missing = missing_checks(stack)
        result = self._run_programs(args, may_prove=not (missing or has_lost_kernel or "overlay" in stack))
        if "checks" not in result:
            return result
        if switch(args.get("mend"), "mend") and (mended := self._mended(stack, result["checks"], args["plan"])):
            return {"mended": mended, "log": result["log"] + self.tools().shell.log}
        checks = [*files, *result["checks"], *missing]
        result = _with_verdict(result, with_lost_kernel(checks) if has_lost_kernel else checks, stack["name"])
        if result["proven"] and stack["proven"] is False and "shared" in stack and not args["plan"].get("shared"):
            self.notices.append(f"Only root can record that {stack['name']} has passed. With sudo, add --shared.")
        if missing:
            result["msg"] = "\n".join([result["msg"], *(check["detail"] for check in missing)])
        return result

    def _mended(self, stack: Stack, checks: list[Check], plan: Plan) -> Stack | None:
        if self._task.check_mode or not any(check.get("cause") or check.get("declared") for check in checks):
            return None
        catalog = load_catalog(catalog_paths(self.variable("dlstack_catalog")))
        return mended(stack, checks, plan["glibc"], self.tools(), catalog)

    def _files_verdict(self, args: dict[str, Any], is_inspected: bool) -> Check:
        stack, generation = args["stack"], args.get("generation") or "current"
        if is_inspected:
            return files_verdict({"problems": [], "by_hand": []}, stack)
        home, name = _place_of(stack, args["plan"])
        return files_verdict(Host(self).inspect(home, [name], thorough=True, generation=generation)[name], stack)

    def _run_programs(self, args: dict[str, Any], may_prove: bool) -> dict[str, Any]:
        stack, plan = args["stack"], args["plan"]
        context = check_context(stack, plan, self.flag("dlstack_require_gpu"))
        context["only_what_changed"] = "change" in stack and bool(args.get("generation"))
        context["timeout"] = self.check_timeout()
        context["working_folder"] = os.getcwd() if self.is_local else None
        home, name = _place_of(stack, plan)
        arguments = {
            "home": home,
            "name": name,
            "generation": args.get("generation"),
            "python": stack.get("python"),
            "files": texts_of(check_files(stack)),
            "context": context,
            "may_prove": may_prove,
        }
        return self.module("dlstack.gpu.stack_check", arguments)


def _place_of(stack: Stack, plan: Plan) -> tuple[str, str]:
    """Return the home and the name of the stack whose files are checked."""
    if "overlay" in stack:
        return stack["overlay"]["home"], stack["overlay"]["stack"]
    return SHARED_HOME if "shared" in stack else plan["home"], stack["name"]


def _with_verdict(result: dict[str, Any], checks: list[Check], name: str) -> dict[str, Any]:
    failed = [f"{check['name']} on the {check['device'].upper()}" for check in checks if check["status"] == "failed"]
    tagged = [{**check, "stack": name} for check in checks]
    result = {**result, "checks": tagged, "checked": name, "proven": proves(checks)}
    if failed:
        result |= {"failed": True, "msg": f"The stack {name} failed its checks: {', '.join(dict.fromkeys(failed))}."}
    return result
