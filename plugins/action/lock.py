"""Resolves the play's request into a lock file on the controller."""

from __future__ import annotations

from functools import partial
from typing import Any

from ..plugin_utils.inputs.lock_file import NAME
from ..plugin_utils.model.facts import Facts
from ..plugin_utils.model.values import mapping, text, user_path
from ..plugin_utils.tasks.action import Action
from ..plugin_utils.tasks.host import Host
from ..plugin_utils.tasks.probing import probed
from ..plugin_utils.userfiles.text import read_text
from ..plugin_utils.workflows.lock import make_lock

# An inventory may name the very lock that is to be written anew.
_WITHOUT_A_LOCK = dict.fromkeys(("dlstack_lock", "dlstack_locked", "dlstack_bundle"))


class ActionModule(Action):
    downloads_here = True

    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        mapping(args, "dlstack.gpu.lock", ("dest", "request"))
        dest = user_path(text(args.get("dest") or NAME, "dest")).absolute()
        request = self.request({**mapping(args.get("request"), "request"), **_WITHOUT_A_LOCK})
        lock = make_lock(
            request, dest, self._display.v, partial(self._probe, shared=request.shared), Host(self).inspect
        )
        self.notices += lock.warnings
        self.notices += [f"FORCED past {row['rule']}: {row['reason']}" for row in lock.plan["forced"]]

        # It is compared as text, since git may have changed its line ends. read_text drops the last one.
        before = read_text(dest) + "\n" if dest.exists() else ""
        changed = before != lock.text
        if changed and not self._task.check_mode:
            lock.save(dest)
        result = {"changed": changed, "dest": str(dest), "plan": lock.plan}
        if changed and self._task.diff:
            result["diff"] = {
                "before_header": str(dest),
                "before": before,
                "after_header": str(dest),
                "after": lock.text,
            }
        return result

    def _probe(self, system: bool, shared: bool) -> Facts:
        facts: Facts = probed(self, system, shared)["facts"]
        return facts
