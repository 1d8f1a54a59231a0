"""Reads the host in one round trip, and diagnoses it on the controller."""

from __future__ import annotations

from typing import Any

from ..module_utils.facts.doctor import collect
from ..plugin_utils.diagnosis.context import Context
from ..plugin_utils.diagnosis.doctor import read_log_file
from ..plugin_utils.diagnosis.host.diagnose import diagnose_host
from ..plugin_utils.diagnosis.index import Index
from ..plugin_utils.model.errors import DlstackError
from ..plugin_utils.model.host_details import HostDetails, PythonQuestions
from ..plugin_utils.model.values import text, texts, user_path
from ..plugin_utils.tasks.action import Action
from ..plugin_utils.tasks.address import address_of
from ..plugin_utils.tasks.host import Host, ScriptFailed


class ActionModule(Action):
    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        self.check_variable_names()
        path = text(self.variable("dlstack_log") or "", "dlstack_log")
        context = Context(
            gpus=texts(self.variable("dlstack_gpu"), "dlstack_gpu"),
            catalog_files=texts(self.variable("dlstack_catalog"), "dlstack_catalog"),
            address=address_of(self),
            index=Index(),
        )
        python = text(self.variable("dlstack_python") or "", "dlstack_python")
        log = read_log_file(str(user_path(path)), context.catalog_files) if path else None
        return {"diagnosis": diagnose_host(self._collect, python, context, log)}

    def _collect(self, questions: PythonQuestions) -> HostDetails:
        host = Host(self)
        try:
            details: HostDetails = host.ask(collect, questions, host.home)
        except ScriptFailed as error:
            raise DlstackError(
                f"The host needs Python 3.5 or later, and {host.own_python()} failed:\n{error}"
            ) from None
        return details
