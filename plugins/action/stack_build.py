"""Hands the module the controller's mirror settings, which may hold passwords and so never become variables."""

from __future__ import annotations

import json
import os
from typing import Any

from ..module_utils.facts.places import PROGRESS
from ..plugin_utils.catalog.load import load_catalog
from ..plugin_utils.model.errors import listed
from ..plugin_utils.tasks.action import Action


class ActionModule(Action):
    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        network = self.tools().for_host(self.is_local)
        if self.is_local and args["stack"].get("shared") and os.path.exists(netrc := _users_netrc()):
            network["env"]["NETRC"] = netrc  # Under sudo, the installers would look in another home.
        settings: dict[str, Any] = {"network": json.dumps(network), "cache": self.cache_folder()}
        if bundle := self.bundle():
            settings |= {"cache": bundle.folder_on_host(args["home"]), "sealed": True}
        built = [row["name"] for row in args["stack"]["lock"]["wheels"] if "extension" in row and "compiles" in row]
        if built and args["step"] == "build" and not self._task.check_mode:
            self.announce(self.task_vars, f"Install {args['name']}, and {_long_builds(built)}")
            self.progress_file = (
                f"{args['home']}/stacks/{args['name']}/{args.get('generation') or 'current'}/{PROGRESS}"
            )
        return self.module("dlstack.gpu.stack_build", {**args, **settings})


def _users_netrc() -> str:
    return os.environ.get("NETRC") or os.path.expanduser("~/.netrc")


def _long_builds(names: list[str]) -> str:
    known = load_catalog().companions
    times = (f"{name} (can take {(name in known and known[name].build_time) or 'many minutes'})" for name in names)
    return f"build from source, unless this host has done so before: {listed(times)}"
