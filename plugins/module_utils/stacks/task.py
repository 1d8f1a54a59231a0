"""What this collection's modules share."""

from __future__ import annotations

from typing import Any, Callable

from ansible.module_utils.basic import AnsibleModule

from ..common.commands import StepFailed, redacted
from .store import Store

STACK_ARGUMENTS = {"home": {"type": "str", "required": True}, "name": {"type": "str", "required": True}}


def run_task(arguments: dict[str, Any], task: Callable[[AnsibleModule, Store, dict[str, Any]], None]) -> None:
    """Run `task`, which fills in the result. Expected failures end without a traceback."""
    module = AnsibleModule({**STACK_ARGUMENTS, **arguments}, supports_check_mode=True)
    result: dict[str, Any] = {"changed": False}
    try:
        task(module, Store(module.params["home"], module.params["name"]), result)
    except (StepFailed, OSError) as error:
        module.fail_json(redacted(str(error)), **result)
    module.exit_json(**result)
