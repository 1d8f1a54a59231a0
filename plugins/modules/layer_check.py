#!/usr/bin/python
from __future__ import annotations

DOCUMENTATION = """
module: layer_check
short_description: Prove that the system's CUDA, cuDNN or TensorRT works
description: [Fails if any check does.]
author: dlstack
options:
  layer: {description: The layer's name., type: str, required: true}
  files: {description: The check programs by name. The action plugin fills it in., type: dict, required: true}
  context: {description: What the programs should find. The action plugin fills it in., type: dict, required: true}
"""

import sys
import tempfile
from pathlib import Path
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.common.commands import MAX_LOG
from ..module_utils.stacks.checks import run_programs
from ..module_utils.system.task import run_system_task

ARGUMENTS = {
    "layer": {"type": "str", "required": True},
    "files": {"type": "dict", "required": True},
    "context": {"type": "dict", "required": True},
}


def task(module: AnsibleModule, result: dict[str, Any]) -> None:
    params = module.params
    with tempfile.TemporaryDirectory(prefix="dlstack-") as work:
        checks, log = run_programs([sys.executable], params["files"], params["context"], Path(work))
    result.update(checks=[{**check, "layer": params["layer"]} for check in checks], log=log[-MAX_LOG:])


if __name__ == "__main__":
    run_system_task(ARGUMENTS, task)
