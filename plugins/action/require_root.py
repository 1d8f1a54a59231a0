"""Stops unless the task is root, and the shared home is fit for root's use."""

from __future__ import annotations

from typing import Any

from ..plugin_utils.tasks.action import Action
from ..plugin_utils.tasks.sharing import require_root


class ActionModule(Action):
    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        require_root(self)
        return {}
