"""Gathers a task's variables for a request, and tells where they came from."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from ..inputs.variables import defaults_of
from ..planning.roles import is_selected

_COLLECTION = "dlstack.gpu."
# NVIDIA's own role has this variable too, and its default there is no wish of the user's.
_SHARED_WITH_NVIDIA = "nvidia_driver_branch"


class PlayVariables:
    def __init__(self, task: Any, task_vars: Mapping[str, Any]) -> None:
        self._play, self._task_vars = task.get_play(), task_vars
        self.command_line = frozenset(task.get_variable_manager().extra_vars)

    @property
    def running_roles(self) -> list[str]:
        """Our role that this task belongs to, and those that called it."""
        callers = self._task_vars.get("ansible_parent_role_names", ())
        return _ours([self._task_vars.get("ansible_role_name", ""), *callers])

    @property
    def play_roles(self) -> list[str]:
        return _ours(self._task_vars.get("ansible_play_role_names", ()))

    def role_variables(self, roles: Iterable[str], alone: str | None) -> list[str]:
        """Return the names of those variables of the roles that the user may have set."""
        names = []
        for role in roles:
            for name in defaults_of(role).keys() & self._task_vars.keys() - {f"{role}_plan"}:
                # Every listed role's defaults are seen by the whole play, and these would ask for a layer.
                is_default = name == _SHARED_WITH_NVIDIA or (name == f"{role}_state" and self._is_present(name))
                if role == alone or not is_default or self._is_stated(name):
                    names.append(name)
        return names

    def roles_by_selection(self) -> dict[str, bool]:
        """Return, for each role that the play gives a slice of the plan, whether the tags let it run."""
        run_tags, skip_tags = (self._task_vars[name] for name in ("ansible_run_tags", "ansible_skip_tags"))
        selected = {}
        for role in self._play.get_roles():
            for name in _ours([role.get_name()]):
                if f"{name}_plan" in role.get_role_params() and not role.from_include:
                    selected[name] = is_selected([*role.tags, *self._play.tags], run_tags, skip_tags)
        return selected

    @property
    def tags(self) -> list[str]:
        return [str(tag) for role in self._play.get_roles() for tag in role.tags if tag != "always"]

    def _is_present(self, name: str) -> bool:
        return str(self._task_vars[name]) == "present"

    def _is_stated(self, name: str) -> bool:
        """Whether the inventory, the command line or the play sets it."""
        of_host = self._task_vars["hostvars"][self._task_vars["inventory_hostname"]]
        return name in self._play.vars or name in of_host


def _ours(role_names: Iterable[str]) -> list[str]:
    return [name.removeprefix(_COLLECTION) for name in role_names if name.startswith(_COLLECTION)]
