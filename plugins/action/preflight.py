"""Settles the sources of the system layers, and stops with every problem at once. Changes nothing."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..module_utils.common.commands import redacted
from ..module_utils.facts.survey import survey
from ..plugin_utils.model.errors import Refusal
from ..plugin_utils.model.facts import SurveyAnswers, SurveyQuestions
from ..plugin_utils.model.plan import Plan
from ..plugin_utils.planning.preflight import Preflight, clear, forewarnings
from ..plugin_utils.tasks.action import Action
from ..plugin_utils.tasks.gpu_jobs import known_users
from ..plugin_utils.tasks.host import Host, SudoRefused


class ActionModule(Action):
    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        preflight = Preflight(args["plan"], args["facts"], known_users(self), self.flag("dlstack_wait"))
        fallback = args.get("without_nvidia")
        urls = sorted({layer["probe_url"] for layer in preflight.work.values() if layer["probe_url"] and fallback})
        answers, no_root = self._survey({**preflight.questions(), "urls": urls})
        if fallback and answers["silent"]:
            preflight = replace(preflight, plan=self._fall_back(fallback, answers["silent"]))
            answers, no_root = self._survey(preflight.questions())
        clear(preflight, answers, no_root, self.flag("dlstack_accept_eula") or self._task.check_mode)
        self.notices += forewarnings(preflight, answers)
        return {"plan": preflight.plan}

    def _fall_back(self, fallback: Mapping[str, Any], silent: Mapping[str, str]) -> Plan:
        url, why = next(iter(silent.items()))
        silence = redacted(f"The host cannot reach {url} ({why})")
        if refusal := fallback.get("refusal"):
            message = f"{silence}, so only the distribution's packages are left. {refusal['message']}"
            raise Refusal(message, refusal.get("rules", ()))
        self.notices.append(f"{silence}, so the plan does without NVIDIA's site.")
        plan: Plan = fallback["plan"]
        return plan

    def _survey(self, questions: SurveyQuestions) -> tuple[SurveyAnswers, str | None]:
        """Return the answers, and what sudo said if it refused. The other problems are still worth knowing then."""
        host = Host(self)
        try:
            answers = host.ask_with_sudo(survey, questions)
            return answers, None if answers["root"] else "the task did not become root."
        except SudoRefused as refusal:
            return host.ask(survey, questions, root=False), f"{refusal}."
