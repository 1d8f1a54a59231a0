"""Hands the module the controller's mirror settings, which may hold passwords and so never become variables."""

from __future__ import annotations

import json
from typing import Any

from ..plugin_utils.tasks.action import Action


class ActionModule(Action):
    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        network = self.tools().for_host(self.is_local)
        settings: dict[str, Any] = {"network": json.dumps(network), "cache": self.cache_folder()}
        if bundle := self.bundle():
            settings |= {"cache": bundle.folder_on_host(args["home"]), "sealed": True}
        return self.module("dlstack.gpu.stack_build", {**args, **settings})
