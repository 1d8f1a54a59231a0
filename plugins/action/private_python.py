"""Gives a host whose Python is too old for Ansible, or missing, one in the stacks' home."""

from __future__ import annotations

import posixpath
from typing import Any

from ..plugin_utils.tasks.action import Action
from ..plugin_utils.tasks.host import PRIVATE_PYTHON, Host


class ActionModule(Action):
    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        folder = posixpath.dirname(f"{args['home']}/{PRIVATE_PYTHON}")
        if self._task.check_mode:
            self.notices.append(
                f"This host would get a private Python in {folder}. Without it, a check goes no further than the plan."
            )
            return {"changed": True}
        Host(self).unpack_python(folder)
        return {"changed": True}
