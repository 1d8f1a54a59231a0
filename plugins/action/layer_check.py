"""Hands the module the check programs that a system layer calls for."""

from __future__ import annotations

from typing import Any

from ..plugin_utils.planning.checks import layer_check_context, layer_check_files, texts_of
from ..plugin_utils.tasks.action import Action


class ActionModule(Action):
    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        layer = args["layer"]
        context = layer_check_context(layer, args["plan"], self.flag("dlstack_require_gpu"))
        arguments = {
            "layer": layer["name"],
            "files": texts_of(layer_check_files(layer["name"])),
            "context": {**context, "timeout": self.check_timeout()},
        }
        return self.module("dlstack.gpu.layer_check", arguments)
