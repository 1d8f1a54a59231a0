"""What the modules that change a system share."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any, Literal

from ansible.module_utils.basic import AnsibleModule

from ..common.commands import StepFailed
from ..common.task import Task, run_module

if TYPE_CHECKING:
    from ...plugin_utils.model.check import Check


def run_system_task(arguments: dict[str, Any], task: Task, **rules: Any) -> None:
    """Run `task` with a umask that lets every user read what it makes. It fails if one of its `checks` does."""

    def with_checks(module: AnsibleModule, result: dict[str, Any]) -> None:
        os.umask(0o022)
        task(module, result)
        failed = [check for check in result.get("checks", []) if check["status"] == "failed"]
        if failed:
            raise StepFailed("\n".join(f"{check['name']}: {check['detail']}" for check in failed))

    run_module(arguments, with_checks, **rules)


def verdict(
    layer: str, name: str, device: Literal["cpu", "gpu"], status: Literal["passed", "failed", "skipped"], detail: str
) -> Check:
    return {"name": name, "device": device, "status": status, "detail": detail, "layer": layer}
