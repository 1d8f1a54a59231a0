#!/usr/bin/python
from __future__ import annotations

DOCUMENTATION = """
module: stack_check
short_description: Prove that a generation works
description: [Fails if any check does.]
author: dlstack
extends_documentation_fragment: [dlstack.gpu.stack]
options:
  generation: {description: The generation to check; the current one if left out., type: str}
  python: {description: A Python outside any stack to check instead., type: str}
  files: {description: The check programs by name. The action plugin fills it in., type: dict, required: true}
  context: {description: What the programs should find. The action plugin fills it in., type: dict, required: true}
"""

import tempfile
from pathlib import Path
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.common.commands import MAX_LOG, StepFailed
from ..module_utils.stacks.checks import check_generation, run_programs
from ..module_utils.stacks.store import Store
from ..module_utils.stacks.task import run_stack_task

ARGUMENTS = {
    "generation": {"type": "str"},
    "python": {"type": "str"},
    "files": {"type": "dict", "required": True},
    "context": {"type": "dict", "required": True},
}


def task(module: AnsibleModule, store: Store, result: dict[str, Any]) -> None:
    params = module.params
    with tempfile.TemporaryDirectory(prefix="dlstack-") as work:
        if params["python"]:
            checks, log = run_programs([params["python"]], params["files"], params["context"], Path(work))
        else:
            generation = store.generation_or_current(params["generation"])
            checks, log = check_generation(generation, params["files"], params["context"], Path(work))
            store.claim(generation)
    result.update(checks=[{**check, "stack": store.name} for check in checks], log=log[-MAX_LOG:])
    failed = [f"{check['name']} on the {check['device'].upper()}" for check in checks if check["status"] == "failed"]
    if failed:
        raise StepFailed(f"The stack {store.name} failed its checks: {', '.join(dict.fromkeys(failed))}.")


if __name__ == "__main__":
    run_stack_task(ARGUMENTS, task)
