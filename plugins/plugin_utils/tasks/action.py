"""What this collection's action plugins share."""

from __future__ import annotations

import contextlib
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ansible import constants
from ansible.errors import AnsibleError
from ansible.plugins.action import ActionBase

from ...module_utils.common.commands import StepFailed
from ...module_utils.stacks.cache import Cache
from ..catalog.load import load_catalog
from ..hosts.traffic import local_counters, metered
from ..inputs.request import parse_request
from ..inputs.variables import reject_misspelt, reject_misspelt_settings
from ..locks.bundle import Bundle
from ..model.errors import DlstackError, error_json, explain
from ..model.request import Request
from ..model.values import switch, text, user_path
from ..resolver.tools import ControllerTools

# Ansible imports this once and then forks a worker for each task and host, which would each read it anew.
load_catalog().builds["torch"]
_COLLECTION = "dlstack.gpu."
_DOWNLOADING = (".stack_build", ".apt", ".fetch")


class Metered(ActionBase):
    """Says how much has arrived while a long step runs."""

    @property
    def is_local(self) -> bool:
        return str(self._connection.transport).rpartition(".")[2] == "local"

    def metered(self, task_vars: Mapping[str, Any], here: bool) -> contextlib.AbstractContextManager[None]:
        """Often for the wrapper, which redraws one line, and seldom for plain Ansible."""
        host, every = task_vars.get("inventory_hostname"), 15 if "DLSTACK_WRAPPED" not in os.environ else 1

        def say(line: str) -> None:
            self._display.display(f"traffic: [{host}] {line}")

        return metered(local_counters, say, every) if here else metered(self._hosts_counters, say, max(every, 3), 2)

    def _hosts_counters(self) -> str:
        with contextlib.suppress(AnsibleError, OSError):
            return str(self._connection.exec_command("cat /proc/net/dev", sudoable=False)[1].decode(errors="replace"))
        return ""


class Sending(Metered):
    """Stands before one of Ansible's own actions that sends a file to the host."""

    def run(self, tmp: None = None, task_vars: Mapping[str, Any] | None = None) -> dict[str, Any]:
        with contextlib.nullcontext() if self.is_local else self.metered(task_vars or {}, here=False):
            result: dict[str, Any] = super().run(tmp, task_vars)
        return result


class Action(Metered):
    """Subclasses give `act`. Errors meant for users become the task's message, and `error` for the wrapper."""

    _supports_check_mode = True
    downloads_here = False  # on the controller, outside any module

    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        raise NotImplementedError

    def run(self, tmp: None = None, task_vars: Mapping[str, Any] | None = None) -> dict[str, Any]:
        super().run(tmp, task_vars)
        self.task_vars = task_vars or {}
        try:
            with self.metered(self.task_vars, here=True) if self.downloads_here else contextlib.nullcontext():
                return {"changed": False, **self.act(_plain(self._task.args))}
        except (DlstackError, StepFailed, OSError) as raised:
            error = error_json(raised)
            return {"failed": True, "msg": explain(error), "error": error}
        finally:
            self._remove_tmp_path(self._connection._shell.tmpdir)

    def variable(self, name: str) -> Any:
        return _plain(self._templar.template(self.task_vars.get(name)))

    def flag(self, name: str) -> bool:
        return switch(self.variable(name), name)

    def reject_misspelt(self, *roles: str) -> None:
        """Of the play's variables: those meant for dlstack, for its roles that are running, and for `roles`."""
        running = [self.variable("ansible_role_name") or "", *(self.variable("ansible_parent_role_names") or ())]
        ours = [name.removeprefix(_COLLECTION) for name in running if name.startswith(_COLLECTION)]
        reject_misspelt(self.task_vars)
        reject_misspelt_settings(self.task_vars, self.variable, [*ours, *roles])

    def cache_folder(self) -> str | None:
        """The user's cache folder, as the host knows it."""
        folder = text(self.variable("dlstack_cache") or "", "dlstack_cache")
        if self.is_local and (folder := folder or os.environ.get("DLSTACK_CACHE", "")):
            return os.path.abspath(os.path.expanduser(folder))
        return folder or None

    def bundle(self) -> Bundle | None:
        path = text(self.variable("dlstack_bundle") or "", "dlstack_bundle")
        return Bundle(user_path(path).absolute()) if path else None

    def tools(self) -> ControllerTools:
        shared = Path(constants.DEFAULT_LOCAL_TMP, "dlstack")
        if bundle := self.bundle():
            return ControllerTools(Cache(str(bundle.tools(shared)), sealed=True), shared)
        return ControllerTools(Cache(self.cache_folder() if self.is_local else None, self._task.check_mode), shared)

    def request(self, overrides: Mapping[str, Any]) -> Request:
        variables = {name: self.variable(name) for name in self.task_vars if name.startswith("dlstack_")}
        return parse_request({**variables, **overrides})

    def module(self, name: str, args: Mapping[str, Any]) -> dict[str, Any]:
        with self.metered(self.task_vars, self.is_local) if name.endswith(_DOWNLOADING) else contextlib.nullcontext():
            result: dict[str, Any] = self._execute_module(name, dict(args), task_vars=self.task_vars)
        result.pop("invocation", None)  # It would repeat whole programs and plans.
        return result


def _plain(value: Any) -> Any:
    """Without Ansible's tagged and lazy types."""
    return json.loads(json.dumps(value, default=str))
