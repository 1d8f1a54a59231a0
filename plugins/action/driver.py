"""Gives the module what the task leaves out: the text of the role's templates, and who may hold a GPU."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ansible.plugins.action.normal import ActionModule as RunModule

from ..plugin_utils.catalog.gpu_users import STOP_SERVICES, known_gpu_users
from ..plugin_utils.model.errors import BadInput
from ..plugin_utils.tasks.templates import rendered

_FILES = {"blocklist": "dlstack-nvidia.conf.j2", "persistence_unit": "nvidia-persistenced.service.j2"}


class ActionModule(RunModule):
    def run(self, tmp: None = None, task_vars: Mapping[str, Any] | None = None) -> dict[str, Any]:
        args = self._task.args
        if args.get("state") in ("configured", "built", "adopted"):
            for option, name in _FILES.items():
                if args.get(option) is None:
                    args[option] = rendered("nvidia_driver", name)
        own_services = self._templar.template((task_vars or {}).get(STOP_SERVICES))
        try:
            args.setdefault("gpu_users", known_gpu_users(own_services))
        except BadInput as error:
            return {"failed": True, "msg": str(error), "error": error.as_json()}
        result: dict[str, Any] = super().run(tmp, task_vars)
        return result
