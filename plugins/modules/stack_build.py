#!/usr/bin/python
from __future__ import annotations

DOCUMENTATION = """
module: stack_build
short_description: Build a generation
description: [The stack's current generation is not touched.]
author: dlstack
extends_documentation_fragment: [dlstack.gpu.stack]
options:
  generation: {description: The generation to work on; the current one if left out., type: str}
  step:
    description: C(archive) fills the cache folder from a generation that is there.
    type: str
    required: true
    choices: [build, archive]
  stack: {description: The stack's entry in the plan., type: dict, required: true}
  network: {description: Mirrors and proxies as JSON. The action plugin fills it in., type: str, required: true}
  cache: {description: The user's cache folder. The action plugin fills it in., type: str}
  sealed: {description: The cache folder is a bundle's. Nothing is downloaded., type: bool, default: false}
"""

import json
import tempfile
from pathlib import Path
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.stacks.builder import Builder
from ..module_utils.stacks.cache import Cache
from ..module_utils.stacks.host_tools import HostTools
from ..module_utils.stacks.store import Store
from ..module_utils.stacks.task import run_task

ARGUMENTS = {
    "generation": {"type": "str"},
    "step": {"type": "str", "required": True, "choices": ["build", "archive"]},
    "stack": {"type": "dict", "required": True},
    "network": {"type": "str", "required": True, "no_log": True},
    "cache": {"type": "str"},
    "sealed": {"type": "bool", "default": False},
}


def task(module: AnsibleModule, store: Store, result: dict[str, Any]) -> None:
    params = module.params
    result["changed"] = True
    if module.check_mode:
        return
    generation = store.generation_or_current(params["generation"])
    scratch = Path(tempfile.mkdtemp(dir=module.tmpdir))
    archive = Cache(params["cache"], sealed=params["sealed"])
    place = HostTools(store.home, json.loads(params["network"]), archive, scratch)
    try:
        result.update(getattr(Builder(store, generation, params["stack"], place), params["step"])())
    finally:
        result["log"] = place.shell.log
    store.claim(generation)
    if result.get("left_behind"):
        notice = (
            f"Added to {store.name} by hand, and not carried over: {', '.join(result['left_behind'])}. "
            f"Install them again, or go back with `dlstack rollback {store.name}`."
        )
        result["notices"] = [notice]
        module.warn(notice)


if __name__ == "__main__":
    run_task(ARGUMENTS, task)
