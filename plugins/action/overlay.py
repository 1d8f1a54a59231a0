"""Checks the request for an overlay, finds its stack, and hands both to the module."""

from __future__ import annotations

from typing import Any

from ..module_utils.facts.other_stacks import other_stacks
from ..plugin_utils.catalog.load import catalog_paths, load_catalog
from ..plugin_utils.inputs.overlay import parse_overlay
from ..plugin_utils.inputs.stacks import stack_name
from ..plugin_utils.model.errors import not_your_stack
from ..plugin_utils.model.values import text
from ..plugin_utils.planning.overlay import companion_limits, stack_beneath
from ..plugin_utils.solver.machine import readable
from ..plugin_utils.tasks.action import Action
from ..plugin_utils.tasks.host import Host


class ActionModule(Action):
    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        facts = args["facts"]
        args = {key: value for key, value in args.items() if key != "facts"}
        others = Host(self).ask(other_stacks, facts["home"])
        if args.get("state") == "absent":
            name = stack_name(text(args.get("name") or args.get("stack") or "", "name"))
            if name in others["shared"] and name not in others["overlays"] and not args.get("stack"):
                raise not_your_stack(name, is_an_overlay=False)
            return self.module("dlstack.gpu.overlay", {**args, "home": facts["home"], "name": name})
        asked = parse_overlay(args.get("stack") or "", args.get("name"), args.get("add"), args.get("drop"))
        home, stack = stack_beneath(asked, facts, others)
        record = readable(stack, (facts["stacks"] if home == facts["home"] else others["shared"])[stack])
        args["limits"] = companion_limits(record, load_catalog(catalog_paths(self.variable("dlstack_catalog"))))
        settled = {**asked._asdict(), "home": facts["home"], "stack": stack, "stack_home": home}
        return self.module("dlstack.gpu.overlay", {**args, **settled})
