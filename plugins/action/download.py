"""Hands the module the controller's trusted authorities, and the proxies, which may hold passwords."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from ..plugin_utils.tasks.action import Action


class ActionModule(Action):
    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        tools = self.tools()
        authorities = Path(tools.ca_bundle).read_text(encoding="ascii", errors="ignore") if tools.ca_bundle else ""
        proxies = tools.network.proxies if self.is_local else {}
        settings = json.dumps({"env": proxies, "authorities": authorities})
        return self.module("dlstack.gpu.download", {**args, "settings": settings})
