"""Compares a stack with its planned `recipe` and `lock`. In check mode it reports the change that a build would make.

With `exact`, a package that was added or changed by hand outdates the stack.
"""

from __future__ import annotations

from typing import Any

from ..module_utils.common.hashes import key_of
from ..module_utils.stacks.store import Store
from ..plugin_utils.locks.drift import broken_bounds
from ..plugin_utils.tasks.action import Action
from ..plugin_utils.tasks.host import Host


class ActionModule(Action):
    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        store = Store(args["home"], args["name"])
        found = Host(self).inspect(args["home"], [store.name])[store.name]
        as_planned = found["built_from"] == key_of([args["recipe"], args["lock"]])
        problems = found["problems"] + broken_bounds(found["by_hand"], args["recipe"])
        if problems:
            state = "damaged"
        elif not found["built_from"]:
            state = "absent"
        else:
            state = "intact" if as_planned and not (args.get("exact") and found["by_hand"]) else "outdated"
        return {
            "changed": self._task.check_mode and state != "intact",
            "state": state,
            "problems": problems,
            "home": args["home"],
            "stack": store.name,
            "new_generation": store.new_generation_name(),
        }
