"""Puts the release of a layer that apt installed into the plan."""

from __future__ import annotations

from typing import Any

from ..plugin_utils.planning.roles import with_release
from ..plugin_utils.tasks.action import Action


class ActionModule(Action):
    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        release = args.get("release")
        return {"plan": with_release(args["plan"], args["layer"], release) if release else args["plan"]}
