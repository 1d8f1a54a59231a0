"""Compares a stack with its planned `recipe` and `lock`. In check mode it reports what a build would change."""

from __future__ import annotations

from typing import Any

from ..module_utils.common.changes import Changes
from ..module_utils.stacks.record import package_list, packages_in
from ..module_utils.stacks.store import Store, files_at_stake
from ..module_utils.stacks.wording import AT_A_REBUILD, user_file_lines
from ..plugin_utils.locks.drift import state_of
from ..plugin_utils.tasks.action import Action
from ..plugin_utils.tasks.host import Host

ARGUMENTS = {
    "home": {"type": "str", "required": True},
    "name": {"type": "str", "required": True},
    "recipe": {"type": "dict", "required": True},
    "lock": {"type": "dict", "required": True},
    "exact": {"type": "bool", "default": False},
    "thorough": {"type": "bool", "default": False},
    "shared": {"type": "bool", "default": False},
}


class ActionModule(Action):
    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        checked = self.validate_argument_spec(ARGUMENTS)[1]
        args |= {"exact": checked["exact"], "thorough": checked["thorough"]}
        store = Store(args["home"], args["name"])
        found = Host(self).inspect(args["home"], [store.name], args["thorough"])[store.name]
        state, problems = state_of(found, args["recipe"], args["lock"], args["exact"])
        if state == "intact" and checked["shared"] and not found["takes_overlays"]:
            state = "outdated"
        result = {
            "changed": self._task.check_mode and state != "intact",
            "state": state,
            "problems": problems,
            "may_work": found["may_work"],
            "home": args["home"],
            "stack": store.name,
            "new_generation": store.new_generation_name(),
        }
        if result["changed"] and state != "absent":
            result["user_files"] = Host(self).ask(files_at_stake, args["home"], store.name, args["thorough"])
            result["warnings"] = [f"{line} {AT_A_REBUILD}" for line in user_file_lines(result["user_files"])]
        if result["changed"] and self._task.diff:
            remarks = [f"damaged: {problem}" for problem in problems]
            if args["exact"]:
                remarks += [f"added by hand: {package}" for package in found["by_hand"]]
            result["diff"] = self._diff(store, args, is_built=bool(found["built_from"]), remarks=remarks)
        return result

    def _diff(self, store: Store, args: dict[str, Any], is_built: bool, remarks: list[str]) -> list[dict[str, str]]:
        """Return the stack's packages now and after a build. `remarks` are the faults that the build would end."""
        current = store.folder / "current"
        packages = Host(self).ask(packages_in, str(current)) if is_built else None
        changes = Changes()
        changes.note(store.packages_title, packages, package_list(args["recipe"], args["lock"]))
        before = ["the present generation", *remarks] if is_built else remarks
        changes.note(current, "".join(f"{line}\n" for line in before) or None, "a new generation\n")
        return changes.as_diff()
