#!/usr/bin/python
from __future__ import annotations

DOCUMENTATION = """
module: stack_generation
short_description: Choose which generation of a stack is in use
description: [Switches to a generation or back from it; discards one; or removes the stack.]
author: dlstack
extends_documentation_fragment: [dlstack.gpu.stack]
options:
  state:
    description: What to do. C(previous) rolls back. C(discarded) spares a generation that is in use.
    type: str
    required: true
    choices: [current, previous, discarded, absent]
  generation: {description: The generation for C(current) and C(discarded)., type: str, default: ''}
  keep_outgoing: {description: Keep the outgoing generation to roll back to., type: bool, default: true}
"""

from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.common.commands import StepFailed
from ..module_utils.stacks.integrity import inspect, read_record
from ..module_utils.stacks.store import Store
from ..module_utils.stacks.task import run_task

ARGUMENTS = {
    "state": {"type": "str", "required": True, "choices": ["current", "previous", "discarded", "absent"]},
    "generation": {"type": "str", "default": ""},
    "keep_outgoing": {"type": "bool", "default": True},
}


def task(module: AnsibleModule, store: Store, result: dict[str, Any]) -> None:
    state, act = module.params["state"], not module.check_mode
    if state == "absent":
        result["changed"] = store.exists()
        if result["changed"] and act:
            store.remove()
    elif state == "discarded":
        result["changed"] = act and store.discard(store.generation(module.params["generation"]))
    else:
        generation = store.previous if state == "previous" else store.generation(module.params["generation"])
        record = read_record(generation) if generation else None
        if not generation or not record:
            raise StepFailed(
                f"The stack {store.name} has no {'earlier' if state == 'previous' else 'such'} generation."
            )
        problems = inspect(generation, record)[0] if state == "previous" else []
        if problems:
            raise StepFailed(f"The earlier generation of {store.name} is damaged, so nothing changed: {problems[0]}.")
        result.update(changed=generation != store.current, versions=record["versions"], switched=store.name)
        result["generation"] = generation.name
        if result["changed"] and act:
            store.switch(generation, module.params["keep_outgoing"])


if __name__ == "__main__":
    run_task(ARGUMENTS, task)
