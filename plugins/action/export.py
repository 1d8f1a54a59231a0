"""Writes a stack of the host as a file for another tool, on the controller."""

from __future__ import annotations

from typing import Any

from ..module_utils.facts.stack_contents import stack_contents
from ..plugin_utils.model.errors import BadInput, listed
from ..plugin_utils.model.values import mapping, switch, text, user_path
from ..plugin_utils.tasks.action import Action
from ..plugin_utils.tasks.host import Host
from ..plugin_utils.workflows.export import check_request, make_export, save


class ActionModule(Action):
    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        mapping(args, "dlstack.gpu.export", ("name", "format", "dest", "force", "one_host"))
        self.check_variable_names()
        hosts = self.task_vars["ansible_play_hosts_all"]
        if switch(args.get("one_host"), "one_host") and len(hosts) > 1:
            some = listed([*hosts[:4], *(["others"] if hosts[4:] else [])])
            raise BadInput(f"An export is of one host's stack, and there are {some}. Pick one with --limit.")
        name, kind = text(args.get("name") or "", "name"), text(args.get("format") or "", "format")
        dest = user_path(text(args["dest"], "dest")).absolute() if args.get("dest") else None
        check_request(name, kind, dest, switch(args.get("force"), "force"))

        host = Host(self, shared=self.flag("dlstack_shared"))
        export, warnings = make_export(name, kind, host.ask(stack_contents, host.home, name))
        self.notices += warnings
        if not dest:
            return {"export": export}
        before = dest.read_text(encoding="utf-8", errors="replace") if dest.exists() else ""
        changed = before != export["text"]
        if changed and not self._task.check_mode:
            save(export, dest)
        result = {"changed": changed, "export": {**export, "path": str(dest)}}
        if changed and self._task.diff:
            headers = dict.fromkeys(("before_header", "after_header"), str(dest))
            result["diff"] = {**headers, "before": before, "after": export["text"]}
        return result
