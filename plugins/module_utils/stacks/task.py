"""What the modules that work on one stack share."""

from __future__ import annotations

import os
import signal
import sys
from typing import TYPE_CHECKING, Any, Callable

from ansible.module_utils.basic import AnsibleModule

from ..common.causes import explained
from ..common.commands import StepFailed
from ..common.task import run_module
from .sharing import UMASK, is_shared
from .store import Store
from .wording import user_file_lines

if TYPE_CHECKING:
    from ...plugin_utils.model.stack import UserItem

STACK_ARGUMENTS = {"home": {"type": "str", "required": True}, "name": {"type": "str", "required": True}}


def run_stack_task(arguments: dict[str, Any], task: Callable[[AnsibleModule, Store, dict[str, Any]], None]) -> None:
    """Run `task` on the stack that the options `home` and `name` give."""

    def on_the_stack(module: AnsibleModule, result: dict[str, Any]) -> None:
        store = Store(module.params["home"], module.params["name"])
        if is_shared(store.home):
            os.umask(UMASK)
        try:
            task(module, store, result)
        except OSError as error:
            raise StepFailed(explained(str(error)) or str(error)) from None
        finally:
            report_user_files(module, store.user_files, result)

    # Python's own way with a termination would leave the scratch folders behind.
    signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))
    run_module({**STACK_ARGUMENTS, **arguments}, on_the_stack)


def report_user_files(module: AnsibleModule, items: list[UserItem], result: dict[str, Any]) -> None:
    """Return the user's files, and name them to those who run plain Ansible."""
    if items:
        result["user_files"] = items
    for line in user_file_lines([item for item in items if item["fate"] != "carried"]):
        module.warn(line)
