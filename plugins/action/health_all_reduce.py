"""The all-reduce across a play's hosts, in three steps, so that it needs no fork for each host."""

from __future__ import annotations

from functools import partial
from typing import Any

from ..plugin_utils.diagnosis.health.fleet import meeting_for
from ..plugin_utils.diagnosis.host.hardware import Judged, check_of
from ..plugin_utils.inputs.health import parse_health
from ..plugin_utils.model.health import Meeting, Offer, Settings
from ..plugin_utils.tasks.action import Action
from ..plugin_utils.tasks.background import Team
from ..plugin_utils.tasks.host import Host
from ..plugin_utils.workflows.health_of_host import all_reduce, offer, torch_limit

_NAME = "fleet-all-reduce"
_SECONDS_TO_ANSWER = 30  # beyond the limit that the host itself keeps


class ActionModule(Action):
    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        settings, name = parse_health(self.variable), self.variable("inventory_hostname")
        if args["step"] == "offer":
            # sudo would drop the variable that tells at which address SSH came in.
            return {"offer": offer(partial(Host(self).ask, root=False), settings, args["ranks"])}
        offers: dict[str, Offer] = {host: made for host, made in args["offers"].items() if made}
        meeting = meeting_for(name, offers) if name in offers else "it has no GPU that is free and sound"
        if isinstance(meeting, str):
            return {"check": check_of(_NAME, Judged("skipped", meeting))}
        team, limit = Team(offers), torch_limit(settings) + _SECONDS_TO_ANSWER
        if args["step"] == "start":
            team.start(name, lambda: self._take_part(settings, offers[name], meeting), limit)
            return {}
        result = team.wait(name, limit)
        if "check" in result:
            return {"check": result["check"]}
        check = check_of(_NAME, Judged("failed", " ".join(result["why"].split()), "all-reduce-failed"))
        return {"check": {**check, "device": "gpu" if offers[name]["ranks"]["gpus"] else "cpu"}}

    def _take_part(self, settings: Settings, own: Offer, meeting: Meeting) -> dict[str, Any]:
        check = all_reduce(Host(self).ask, settings, own["ranks"], meeting)
        return {"check": check, "failed": check["status"] == "failed"}
