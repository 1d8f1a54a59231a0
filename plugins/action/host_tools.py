"""Puts into HOME/tools what a host needs in order to build a stack."""

from __future__ import annotations

import shlex
from pathlib import Path
from typing import Any

from ..module_utils.stacks.cache_folders import TOOLS, TOOLS_APART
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
        host = Host(self)
        result: dict[str, Any] = {"changed": host.push(files, _folder_for(files, args["home"], host))}
        if bundle and not bundle.path.is_dir():
            result["bundle"] = {"file": str(bundle.path), "folder": bundle.folder_on_host(args["home"])}
        return result


def _folder_for(files: list[str], home: str, host: Host) -> str:
    """In a home that has never had a stack, another program of such a name is the user's own, and stays."""
    paths = {f"{TOOLS}/{Path(file).name}": file for file in files}
    there = host.shell(f"cd {shlex.quote(home)} && ls -d stacks {TOOLS_APART} {shlex.join(paths)}")["stdout"].split()
    namesakes = [] if "stacks" in there else [file for path, file in paths.items() if path in there]
    is_taken = TOOLS_APART in there or (namesakes and host.stale(namesakes, f"{home}/{TOOLS}"))
    return f"{home}/{TOOLS_APART if is_taken else TOOLS}"
