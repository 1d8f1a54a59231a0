"""What the modules that change a system share."""

from __future__ import annotations

import os
from typing import Any, Callable

from ansible.module_utils.basic import AnsibleModule

from ..common.commands import StepFailed, redacted


def run_system_task(
    arguments: dict[str, Any], task: Callable[[AnsibleModule, dict[str, Any]], None], **rules: Any
) -> None:
    """Run `task`, which fills in the result. Expected failures, and failed checks, end without a traceback."""
    module = AnsibleModule(arguments, supports_check_mode=True, **rules)
    os.umask(0o022)
    result: dict[str, Any] = {"changed": False}
    try:
        task(module, result)
    except (StepFailed, OSError) as error:
        module.fail_json(redacted(str(error)), **result)
    failed = [
        f"{check['name']}: {check['detail']}" for check in result.get("checks", []) if check["status"] == "failed"
    ]
    if failed:
        module.fail_json("\n".join(failed), **result)
    module.exit_json(**result)


def verdict(layer: str, name: str, device: str, status: str, detail: str) -> dict[str, str]:
    return {"name": name, "device": device, "status": status, "detail": detail, "layer": layer}
