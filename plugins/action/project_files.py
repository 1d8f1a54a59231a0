"""Brings another host's copy of a project up to date."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from ..module_utils.common.scratch import scratch_folder
from ..module_utils.projects import copies
from ..plugin_utils.inputs.project.parcel import LARGEST_FILE, pack, parcel_of
from ..plugin_utils.model.errors import listed
from ..plugin_utils.tasks.action import Action
from ..plugin_utils.tasks.host import Host

ARGUMENTS = {"src": {"type": "str", "required": True}, "dest": {"type": "str", "required": True}}


class ActionModule(Action):
    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        self.validate_argument_spec(ARGUMENTS)
        root, host = Path(args["src"]), Host(self)
        parcel, there = parcel_of(root), host.ask(copies.last_sent, args["dest"])
        if parcel.too_large:
            self.notices.append(f"Not sent, as larger than {LARGEST_FILE >> 20} MiB: {listed(parcel.too_large[:10])}.")
        if parcel.files == there or self._task.check_mode:
            return {"changed": parcel.files != there}
        with scratch_folder() as work:
            pack(root, parcel.files, there, work / "project.tar.gz")
            saved = host.ask(copies.receive, args["dest"], host.transfer(str(work / "project.tar.gz")))
        if saved:
            self.notices.append(f"Changed both here and on the host, whose own is now {listed(saved)}.")
        return {"changed": True, "saved": saved}
