"""Puts the results of all hosts together on the controller, and writes the metrics there."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..plugin_utils.diagnosis.health.verdicts import concluded, unexamined, with_checks
from ..plugin_utils.inputs.health import parse_health
from ..plugin_utils.model.errors import DlstackError
from ..plugin_utils.model.health import HostHealth
from ..plugin_utils.tasks.action import Action
from ..plugin_utils.workflows.health_of_fleet import compared, write_metrics


class ActionModule(Action):
    _requires_connection = False

    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        metrics = parse_health(self.variable).metrics
        steps = {name: results for name, results in args["results"].items() if results}
        ignored = {name: results[0].get("ignored", ()) for name, results in steps.items()}
        hosts = compared([_health(name, *results) for name, results in steps.items()], ignored)
        result = {"reports": {host["name"]: host for host in hosts}}
        if metrics and not self._task.check_mode:
            try:
                write_metrics(hosts, metrics)
            except DlstackError as error:
                return {**result, "failed": True, "msg": str(error), "error": error.as_json()}
        return result


def _health(name: str, examined: Mapping[str, Any], *later: Mapping[str, Any]) -> HostHealth:
    if "health" not in examined:
        return unexamined(name, _error(examined))
    health: HostHealth = examined["health"]
    for result in later:
        if result.get("failed") or result.get("unreachable"):
            return concluded({**health, "error": _error(result)})
        if "check" in result:
            health = with_checks(health, [result["check"]], examined["ignored"])
    return health


def _error(result: Mapping[str, Any]) -> dict[str, Any]:
    error = {"exit_code": 1, "message": result.get("msg", "It failed."), **result.get("error", {})}
    return {**error, "unreachable": True} if result.get("unreachable") else error
