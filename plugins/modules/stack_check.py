#!/usr/bin/python
from __future__ import annotations

DOCUMENTATION = """
module: stack_check
short_description: Prove that a stack works
description:
  - Hashes the generation's files, and then runs the check programs of the stack's frameworks in it. They compute on
    the CPU and on each GPU, and compare with known answers. Each package that was asked for is imported.
  - A generation that passes is recorded as proven.
  - A check that needs a GPU is skipped where there is none, unless C(dlstack_require_gpu) is set.
author: dlstack
extends_documentation_fragment: [dlstack.gpu.attributes]
attributes:
  check_mode:
    support: partial
    details: It runs all the same, so what it checks must be installed.
  diff_mode:
    support: N/A
    details: It changes nothing but the record of a pass.
options:
  plan:
    description: The plan that the stack belongs to. A task must give it.
    type: dict
  stack:
    description: The stack's entry in that plan. A task must give it.
    type: dict
  generation:
    description: The generation to check, such as C(g-1a2b3c4d). If it is left out, the current one.
    type: str
  inspected:
    description: Set it where this play has just built the generation or hashed its files, and will add its kernel.
    type: bool
    default: false
  mend:
    description:
      - Where a project fails for a plain cause, return RV(mended) in place of the verdicts, and do not fail.
    type: bool
    default: false
  may_prove:
    description: Whether a pass of these programs proves the stack. The action plugin fills it in.
    type: bool
    default: true
  home:
    description: The folder that holds the stacks. The action plugin fills it in.
    type: str
  name:
    description: The stack's name. The action plugin fills it in.
    type: str
  python:
    description: The notebook's own Python, where that serves in place of a stack. The action plugin fills it in.
    type: str
  files:
    description: The check programs, by name. The action plugin fills it in.
    type: dict
  context:
    description: What the programs should find. The action plugin fills it in.
    type: dict
"""

EXAMPLES = """
- name: Describe the installed stacks
  dlstack.gpu.plan:
    installed: []
  register: described

- name: Check each of them
  dlstack.gpu.stack_check:
    plan: "{{ described.plan }}"
    stack: "{{ item }}"
  loop: "{{ described.plan.stacks }}"
"""

RETURN = """
checks:
  description: The verdicts. The task fails if any has the status C(failed).
  returned: when the checks ran
  type: list
  elements: dict
  contains:
    name: {description: The check's name., type: str}
    device: {description: Whether it is a check of the C(cpu) or the C(gpu)., type: str}
    status: {description: "C(passed), C(failed) or C(skipped).", type: str}
    detail: {description: What the check found., type: str}
    gpu: {description: The index of the GPU that it ran on., type: int, returned: for a check on one GPU}
    stack: {description: The stack that was checked., type: str}
mended:
  description: The stack with the package added or moved that its project needs. It has yet to be built.
  returned: when O(mend) is set and there is a remedy
  type: dict
checked:
  description: The stack's name.
  returned: when the checks ran
  type: str
proven:
  description: Whether no check failed, and each kind of GPU had one that was free for the checks.
  returned: when the checks ran
  type: bool
log:
  description: The commands that ran and what they printed, with passwords in URLs masked.
  returned: when the checks ran
  type: str
"""

import contextlib
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.common.commands import MAX_LOG
from ..module_utils.common.scratch import scratch_folder
from ..module_utils.stacks.checks import check_generation, proves, run_programs
from ..module_utils.stacks.record import set_proof, set_proven
from ..module_utils.stacks.store import Store
from ..module_utils.stacks.task import run_stack_task

ARGUMENTS = {
    "generation": {"type": "str"},
    "may_prove": {"type": "bool", "default": True},
    "python": {"type": "str"},
    "files": {"type": "dict", "required": True},
    "context": {"type": "dict", "required": True},
}


def task(module: AnsibleModule, store: Store, result: dict[str, Any]) -> None:
    params = module.params
    with scratch_folder() as work:
        if params["python"]:
            checks, log = run_programs([params["python"]], params["files"], params["context"], work)
        else:
            generation = store.generation_or_current(params["generation"])
            with store.working_on(generation):
                checks, log = check_generation(generation, params["files"], params["context"], work)
            if params["may_prove"] and not module.check_mode and proves(checks):
                with contextlib.suppress(OSError):  # Anyone who can read a stack may check it.
                    set_proven(generation, True)
                    set_proof(generation, params["context"].get("proof"))
    result.update(checks=checks, log=log[-MAX_LOG:])


if __name__ == "__main__":
    run_stack_task(ARGUMENTS, task)
