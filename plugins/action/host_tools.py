"""Puts into HOME/tools what a host needs in order to build a stack."""

from __future__ import annotations

from typing import Any

from ..plugin_utils.model.errors import BadInput
from ..plugin_utils.tasks.action import Action
from ..plugin_utils.tasks.host import Host


class ActionModule(Action):
    downloads_here = True

    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        if self._task.check_mode:
            return {"skipped": True, "msg": "The installers are not fetched in check mode."}
        bundle = self.bundle()
        if bundle and bundle.path.is_dir() and not self.is_local:
            raise BadInput(f"{bundle.path} is an unpacked bundle. For another host, give the tar file.")
        files = self.tools().host_tools(driver_stub=args["stack"]["check_plan"]["links_to_driver"])
        result: dict[str, Any] = {"changed": Host(self).push(files, f"{args['home']}/tools")}
        if bundle and not bundle.path.is_dir():
            result["bundle"] = {"file": str(bundle.path), "folder": bundle.folder_on_host(args["home"])}
        return result
