"""Checks one host's GPUs. The host only reads and computes; the controller decides and judges."""

from __future__ import annotations

from functools import partial
from typing import Any

from ..plugin_utils.inputs.health import parse_health
from ..plugin_utils.tasks.action import Action
from ..plugin_utils.tasks.address import address_of
from ..plugin_utils.tasks.host import Host
from ..plugin_utils.workflows.health_of_host import Examination


class ActionModule(Action):
    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        self.check_variable_names("health")
        settings, host = parse_health(self.variable), Host(self)
        if self._task.check_mode:
            settings = settings._replace(burn=None)
        examination = Examination(host.ask, settings, host.home, partial(self.announce, self.task_vars))
        health = examination.health(self.variable("inventory_hostname"), address_of(self))
        return {"health": health, "ranks": examination.ranks, "ignored": list(settings.ignore)}
