"""What the modules that work on one stack share."""

from __future__ import annotations

from typing import Any, Callable

from ansible.module_utils.basic import AnsibleModule

from ..common.task import run_module
from .store import Store

STACK_ARGUMENTS = {"home": {"type": "str", "required": True}, "name": {"type": "str", "required": True}}


def run_stack_task(arguments: dict[str, Any], task: Callable[[AnsibleModule, Store, dict[str, Any]], None]) -> None:
    """Run `task` on the stack that the options `home` and `name` give."""

    def on_the_stack(module: AnsibleModule, result: dict[str, Any]) -> None:
        task(module, Store(module.params["home"], module.params["name"]), result)

    run_module({**STACK_ARGUMENTS, **arguments}, on_the_stack)
