"""Settles the sources of the system layers, and stops with every problem at once. Changes nothing."""

from __future__ import annotations

from typing import Any

from ansible.errors import AnsibleConnectionFailure, AnsibleError

from ..module_utils.common.commands import redacted
from ..module_utils.facts import survey
from ..plugin_utils.layers.preflight import Preflight, clear
from ..plugin_utils.model.errors import Refusal
from ..plugin_utils.planning.plan import make_plan
from ..plugin_utils.solver.machine import machine_for
from ..plugin_utils.tasks.action import Action
from ..plugin_utils.tasks.host import Host, ScriptFailed, whole_request


class ActionModule(Action):
    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        request, facts, notices = whole_request(self, args["request"]), args["facts"], []
        flight = Preflight(request, machine_for(request, facts), args["plan"])
        urls = sorted({layer["probe_url"] for layer in flight.work.values() if layer["probe_url"]})
        answers, no_root = self._survey({**flight.questions(), "urls": urls})
        if answers["silent"]:
            url, why = next(iter(answers["silent"].items()))
            silence = redacted(f"The host cannot reach {url} ({why})")
            try:
                plan = make_plan(request, {**facts, "nvidia_answers": False})
            except Refusal as refusal:
                message = f"{silence}, so only the distribution's packages are left. {refusal}"
                raise Refusal(message, refusal.rules) from None
            notices.append(f"{silence}, so the plan does without NVIDIA's site.")
            flight = Preflight(request, flight.machine, plan)
            answers, no_root = self._survey(flight.questions())
        clear(flight, answers, no_root, self.flag("dlstack_accept_eula") or self._task.check_mode)
        return {"plan": flight.plan, "notices": notices, "warnings": notices}

    def _survey(self, questions: dict[str, Any]) -> tuple[dict[str, Any], str | None]:
        """The answers, and what sudo said if it refused. The other problems are still worth knowing then."""
        host = Host(self)
        try:
            answers = host.ask(survey.survey, questions)
            return answers, None if answers["root"] else "the task did not become root."
        except (AnsibleError, ScriptFailed) as error:
            if isinstance(error, AnsibleConnectionFailure) and "privilege escalation" not in str(error):
                raise
            refusal = (str(error).strip().splitlines() or ["no reason given"])[-1].rstrip(".")
            return host.ask(survey.survey, questions, root=False), f"{refusal}."
