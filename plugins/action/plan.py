"""Parses the request, probes the host and solves. With `installed`, it describes what is there instead."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..module_utils.facts.other_stacks import other_stacks
from ..plugin_utils.catalog.load import load_catalog
from ..plugin_utils.hosts.notebook import with_notebook
from ..plugin_utils.model.errors import BadInput, Refusal, did_you_mean, listed
from ..plugin_utils.model.facts import Facts
from ..plugin_utils.model.request import Request
from ..plugin_utils.model.values import switch, texts
from ..plugin_utils.planning.installed import installed_plan, require_own_stack
from ..plugin_utils.planning.roles import JUPYTER_ROLE, kernels_to_add, run_plan, without_roles
from ..plugin_utils.tasks.action import Action
from ..plugin_utils.tasks.alike import plan_once
from ..plugin_utils.tasks.host import Host
from ..plugin_utils.tasks.probing import probed


class ActionModule(Action):
    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        if "installed" in args:
            return self._describe(args)
        if switch(args.get("change"), "change"):
            return self._change(args)
        selection = self.play.roles_by_selection() if args.get("follow_tags") else {}
        asked_tags = list(self.task_vars["ansible_run_tags"])
        only_shown = bool(selection) and not any(selection.values())
        if only_shown and "plan" not in asked_tags:
            self._warn_of_tags(asked_tags)
            return {"applies": False}
        request = self.request(
            args.get("request"),
            args.get("role") or None,
            args.get("profile"),
            args.get("role_variables", True),
            may_clone="follow_tags" in args and not only_shown and not self._task.check_mode,
        )
        host = self._host(args, request.concerns_system, request.shared)
        facts = with_notebook(
            host["facts"], request, lambda command: self._low_level_execute_command(command)["stdout"]
        )
        left_out = [] if only_shown else [role for role, is_selected in selection.items() if not is_selected]
        plan = self._plan(request, facts, left_out, host)
        result = {**host, "plan": plan, "applies": not only_shown}
        if any(layer["probe_url"] for layer in plan["layers"]):
            result["without_nvidia"] = self._without_nvidia(request, facts, left_out, host)
        return {**result, "warnings": [f"FORCED past {row['rule']}: {row['reason']}" for row in plan["forced"]]}

    def _describe(self, args: Mapping[str, Any]) -> dict[str, Any]:
        request = self.request(args.get("request"), role_variables=False)
        host = self._host(args, bool(args.get("system")), request.shared)
        names = texts(args["installed"], "dlstack_stack_names")
        others = None if request.shared else Host(self).ask(other_stacks, host["facts"]["home"])
        if others and switch(args.get("own_only"), "own_only"):
            for name in names:
                require_own_stack(name, host["facts"], others)
        plan = installed_plan(request, host["facts"], names, others)
        return {**host, "plan": {**run_plan(plan, verify=True), **_sharing(host)}}

    def _change(self, args: Mapping[str, Any]) -> dict[str, Any]:
        from ..plugin_utils.inputs.change import parse_change
        from ..plugin_utils.planning.change import changed_plan

        self.check_variable_names()
        given = {name: self.variable(name) for name in ("dlstack_stack_names", "dlstack_add", "dlstack_drop")}
        change, shared = parse_change(given, load_catalog()), self.flag("dlstack_shared")
        host = self._host(args, system=False, shared=shared)
        if change.stack not in host["facts"]["stacks"] and not shared:
            require_own_stack(change.stack, host["facts"], Host(self).ask(other_stacks, host["facts"]["home"]))
        plan = changed_plan(change, host["facts"], not self.is_local, shared)
        can_apply = not (host["lacks_python"] and self._task.check_mode)
        found = run_plan(plan, self._verifies(), self._task.check_mode, bool(self.cache_folder()), can_apply=can_apply)
        return {**host, "plan": {**found, **_sharing(host), "hash_files": False}}

    def _verifies(self) -> bool:
        self.check_timeout()  # A slip must not cost a build.
        verify = self.variable("dlstack_verify")
        return verify is None or switch(verify, "dlstack_verify")

    def _host(self, args: Mapping[str, Any], system: bool, shared: bool) -> dict[str, Any]:
        if "facts" in args and not shared:
            return {"facts": args["facts"], "lacks_python": False}
        return probed(self, system, shared)

    def _plan(self, request: Request, facts: Facts, left_out: list[str], host: Mapping[str, Any]) -> dict[str, Any]:
        whole = plan_once(self, request, facts)
        plan = without_roles(whole, left_out)
        there = {*facts["stacks"], *(stack["name"] for stack in plan["stacks"])}
        kernels = [name for name in kernels_to_add(whole["stacks"], facts) if name in there]
        found = run_plan(
            plan,
            verify=self._verifies(),
            check_mode=self._task.check_mode,
            fill_cache=bool(self.cache_folder()),
            kernels=[] if JUPYTER_ROLE in left_out else kernels,
            # Check mode leaves nothing behind, so it brings no Python to a host that has none for modules.
            can_apply=not (host["lacks_python"] and self._task.check_mode),
        )
        return {**found, **_sharing(host)}

    def _without_nvidia(
        self, request: Request, facts: Facts, left_out: list[str], host: Mapping[str, Any]
    ) -> dict[str, Any]:
        """Return what the preflight falls back on if the host cannot reach NVIDIA's site."""
        try:
            return {"plan": self._plan(request, {**facts, "nvidia_answers": False}, left_out, host)}
        except (Refusal, BadInput) as error:
            return {"refusal": error.as_json()}

    def _warn_of_tags(self, asked: list[str]) -> None:
        known = list(dict.fromkeys(self.play.tags))
        hint = "".join(did_you_mean(tag, known) for tag in asked if tag not in known)
        self.notices.append(f"The tags leave dlstack nothing to do.{hint or f' Its tags are {listed(known)}.'}")


def _sharing(host: Mapping[str, Any]) -> dict[str, bool]:
    """Return the keys by which a plan tells the roles that its stacks are shared."""
    return {key: host[key] for key in ("shared", "become") if key in host}
