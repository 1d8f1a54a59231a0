"""Hands the module the proxies, which may hold passwords and so never become variables."""

from __future__ import annotations

import json
from typing import Any

from ..plugin_utils.tasks.action import Action


class ActionModule(Action):
    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        network = self.tools().network.env(self.is_local)
        proxies = {name.lower(): value for name, value in network.items() if name.lower().endswith("_proxy")}
        if "archive" not in args:
            # A playbook that has run the role `stack` need not pass the archive on.
            args["archive"] = (self.variable("stack_result") or {}).get("plan", {}).get("archive")
        return self.module("dlstack.gpu.apt", {**args, "settings": json.dumps({"env": proxies})})
