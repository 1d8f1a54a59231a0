"""Packs a lock into a bundle on the controller."""

from __future__ import annotations

from typing import Any

from ..plugin_utils.inputs.lock_file import NAME
from ..plugin_utils.locks.bundle import ROOT
from ..plugin_utils.model.values import mapping, text, texts, user_path
from ..plugin_utils.tasks.action import Action
from ..plugin_utils.workflows.bundle import write_bundle


class ActionModule(Action):
    downloads_here = True

    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        mapping(args, "dlstack.gpu.bundle", ("lock", "dest"))
        self.check_variable_names()
        lock = user_path(text(args.get("lock") or NAME, "lock")).absolute()
        dest = user_path(text(args.get("dest") or f"{ROOT}.tar", "dest")).absolute()
        catalogs = texts(self.variable("dlstack_catalog"), "dlstack_catalog")
        bundle = write_bundle(lock, dest, catalogs, self._display.v, self._task.check_mode)
        self.notices += bundle.notices
        return {"changed": True, "dest": str(dest), "stacks": bundle.stacks, "has_dlstack": bundle.has_dlstack}
