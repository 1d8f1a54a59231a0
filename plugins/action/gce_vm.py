"""Brings a Compute Engine VM to a state, from the controller. The state `reachable` waits for SSH."""

from __future__ import annotations

from datetime import date
from typing import Any

from ..plugin_utils.gce.access import connect
from ..plugin_utils.gce.instances import DOWN
from ..plugin_utils.gce.options import parse_options
from ..plugin_utils.gce.order import make_order
from ..plugin_utils.gce.vm import Vm
from ..plugin_utils.model.errors import BadInput, DlstackError, explain
from ..plugin_utils.tasks.action import Action

_OURS = ("gce_vm_", "dlstack_")
_NOT_INPUT = ("gce_vm_result", "dlstack_hosts")


class ActionModule(Action):
    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        self.check_variable_names()
        names = [name for name in self.task_vars if name.startswith(_OURS) and name not in _NOT_INPUT]
        variables = {name: self.variable(name) for name in names}
        # A checkout's inventory gives this machine the profile local, which says nothing of the VM.
        if variables.get("dlstack_profile") == "local" and "dlstack_hosts" not in self.task_vars:
            del variables["dlstack_profile"]
        vm = Vm(parse_options(variables))
        try:
            if self._task.check_mode:
                result: dict[str, Any] = {"changed": self._would_change(vm, args["state"], variables)}
            else:
                result = self._apply(vm, args, variables)
        except DlstackError as error:
            # It is caught here, so that a failure still returns the log and what has changed.
            result = {"failed": True, "msg": explain(error.as_json()), "error": error.as_json()}
        return {"changed": vm.changed, "notices": vm.notices, "warnings": vm.notices, "log": vm.log, **result}

    @staticmethod
    def _apply(vm: Vm, args: dict[str, Any], variables: dict[str, Any]) -> dict[str, Any]:
        state = args["state"]
        if state == "present":
            return {"vm": vm.create(make_order(vm.options, variables, date.today())).as_json()}
        if state == "started":
            return {"vm": vm.start().as_json()}
        if state == "reachable":
            instance = vm.get(anywhere=True)
            connect(vm, instance, int(args["timeout"]))
            return {"vm": instance.as_json()}
        if state == "stopped":
            vm.stop()
        elif state == "absent":
            vm.delete()
        else:
            raise BadInput(f"{state!r} is not a state. The states are present, started, reachable, stopped and absent.")
        return {}

    @staticmethod
    def _would_change(vm: Vm, state: str, variables: dict[str, Any]) -> bool:
        if state == "absent":
            return bool(vm.find())
        found = vm.existing(make_order(vm.options, variables, date.today())) if state == "present" else vm.get()
        if not found:
            return True
        is_down = found.status in DOWN
        return not is_down if state == "stopped" else is_down
