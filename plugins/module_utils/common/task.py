"""Runs a module's task, and turns its outcome into Ansible's result."""

from __future__ import annotations

from typing import Any, Callable

from ansible.module_utils.basic import AnsibleModule

from .commands import StepFailed, redacted

Task = Callable[[AnsibleModule, "dict[str, Any]"], None]


def run_module(arguments: dict[str, Any], task: Task, **rules: Any) -> None:
    """Run `task`, which fills in the result. An expected failure ends with its message, and no traceback.

    `rules` are AnsibleModule's, such as `required_if`.
    """
    module = AnsibleModule(arguments, supports_check_mode=True, **rules)
    result: dict[str, Any] = {"changed": False}
    failure = None
    try:
        task(module, result)
    except (StepFailed, OSError) as error:
        failure = redacted(str(error))
    if not wants_diff(module):
        result.pop("diff", None)
    if failure is not None:
        module.fail_json(failure, **result)
    module.exit_json(**result)


def wants_diff(module: AnsibleModule) -> bool:
    return bool(module._diff)
