#!/usr/bin/python
from __future__ import annotations

DOCUMENTATION = """
module: stack_build
short_description: Build a generation of a stack
description:
  - Installs the stack's locked packages into a new folder, with no resolution, and writes its launcher and record.
    Packages that were added to the current generation by hand are installed again where they fit, and files that
    were added to it are carried over.
  - The current generation is not touched. M(dlstack.gpu.stack_generation) switches to the new one.
  - M(dlstack.gpu.host_tools) must have put the installers on the host.
author: dlstack
extends_documentation_fragment: [dlstack.gpu.stack, dlstack.gpu.attributes]
attributes:
  check_mode:
    support: partial
    details: It always reports a change. M(dlstack.gpu.stack_inspect) tells whether a build is needed.
  diff_mode:
    support: none
    details: M(dlstack.gpu.stack_generation) shows the packages when it switches.
options:
  generation:
    description: The generation to work on, such as C(g-1a2b3c4d). If it is left out, the current one.
    type: str
  step:
    description: What to do.
    type: str
    required: true
    choices:
      build: Build the generation.
      archive: Fill the user's cache folder, C(dlstack_cache), from a generation that is there.
  stack:
    description: The stack's entry in the plan, with its C(lock).
    type: dict
    required: true
  reuse:
    description: The current generation is known to be whole, so the packages that stay the same are copied from it.
    type: bool
    default: false
  network:
    description: The mirrors and proxies, as JSON. The action plugin fills it in.
    type: str
  cache:
    description: The user's cache folder. The action plugin fills it in, from C(dlstack_cache) or C(dlstack_bundle).
    type: str
  sealed:
    description: Whether the cache folder is a bundle's, so that nothing is downloaded. The action plugin fills it in.
    type: bool
    default: false
"""

EXAMPLES = """
- name: Build the generation that stack_inspect has named
  dlstack.gpu.stack_build:
    home: "{{ plan.home }}"
    name: "{{ stack.name }}"
    generation: "{{ inspected.new_generation }}"
    stack: "{{ stack }}"
    step: build
"""

RETURN = """
left_behind:
  description: The packages, with their versions, that had been added by hand and are not in the new generation.
  returned: for V(build)
  type: list
  elements: str
notices:
  description: A sentence that names those packages, and says how to get them back.
  returned: when there are any
  type: list
  elements: str
log:
  description: The commands that ran and what they printed, with passwords in URLs masked.
  returned: except in check mode
  type: str
"""

import json
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.common.causes import explained
from ..module_utils.common.commands import StepFailed
from ..module_utils.common.scratch import scratch_folder
from ..module_utils.stacks.builder import Builder
from ..module_utils.stacks.cache import Cache
from ..module_utils.stacks.host_tools import HostTools
from ..module_utils.stacks.store import Store
from ..module_utils.stacks.task import run_stack_task

ARGUMENTS = {
    "generation": {"type": "str"},
    "step": {"type": "str", "required": True, "choices": ["build", "archive"]},
    "stack": {"type": "dict", "required": True},
    "network": {"type": "str", "required": True, "no_log": True},
    "reuse": {"type": "bool", "default": False},
    "cache": {"type": "str"},
    "sealed": {"type": "bool", "default": False},
}


def task(module: AnsibleModule, store: Store, result: dict[str, Any]) -> None:
    params = module.params
    result["changed"] = True
    if module.check_mode:
        return
    generation = store.generation_or_current(params["generation"])
    cache = Cache(params["cache"], sealed=params["sealed"])
    with scratch_folder() as scratch:
        tools = HostTools(store.home, json.loads(params["network"]), cache, scratch)
        builder = Builder(store, generation, params["stack"], tools)
        try:
            result.update(builder.build(params["reuse"]) if params["step"] == "build" else builder.fill_cache())
        except StepFailed as error:
            raise StepFailed(explained(error.output, str(error)) or str(error)) from None
        finally:
            result["log"] = tools.shell.log
    if left_behind := result.get("left_behind"):
        notice = f"Added to {store.name} by hand, and not carried over: {', '.join(left_behind)}. Install them again."
        result["notices"].append(notice)
    for notice in result.get("notices", ()):
        module.warn(notice)


if __name__ == "__main__":
    run_stack_task(ARGUMENTS, task)
