"""Gives the module the text of the role's templates, for each file whose text the task does not give."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ansible.plugins.action.normal import ActionModule as RunModule

from ..plugin_utils.tasks.templates import rendered

_FILES = {"blocklist": "dlstack-nvidia.conf.j2", "persistence_unit": "nvidia-persistenced.service.j2"}


class ActionModule(RunModule):
    def run(self, tmp: None = None, task_vars: Mapping[str, Any] | None = None) -> dict[str, Any]:
        args = self._task.args
        if args.get("state") in ("configured", "built"):
            for option, name in _FILES.items():
                if args.get(option) is None:
                    args[option] = rendered("nvidia_driver", name)
        result: dict[str, Any] = super().run(tmp, task_vars)
        return result
