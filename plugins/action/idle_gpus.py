"""Waits until no job uses a GPU of the host."""

from __future__ import annotations

from typing import Any

from ..plugin_utils.model.errors import listed
from ..plugin_utils.tasks.action import Action
from ..plugin_utils.tasks.gpu_jobs import running_jobs, wait_for_jobs


class ActionModule(Action):
    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        if not self._task.check_mode:
            return {"jobs": wait_for_jobs(self)}
        if jobs := running_jobs(self):
            self.notices.append(f"A run would wait for {listed(jobs)} to end.")
        return {"jobs": jobs}
