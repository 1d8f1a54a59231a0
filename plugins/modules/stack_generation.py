#!/usr/bin/python
from __future__ import annotations

DOCUMENTATION = """
module: stack_generation
short_description: Choose which generation of a stack is in use
description:
  - Switches to a generation or back from it, discards one, or removes the stack. A switch is one atomic change of the
    link C(current).
  - Files that a user added to the outgoing generation are carried over. What cannot be, such as an edited file, is
    saved under C(saved/) in O(home), and so is all of the user's in a generation that is deleted.
  - After a switch, older generations are deleted, unless they are in use or another run is building them.
author: dlstack
extends_documentation_fragment: [dlstack.gpu.stack, dlstack.gpu.attributes]
attributes:
  check_mode:
    support: full
    details: V(current) needs a generation that is built. Before a build, M(dlstack.gpu.stack_inspect) shows the change.
  diff_mode:
    support: full
    details: Shows the stack's packages before and after, with their versions, and the link or the folders that change.
options:
  state:
    description: What to do.
    type: str
    required: true
    choices:
      current: Put O(generation) to use.
      on_trial: Put O(generation) to use as unproven, before its checks, unless the stack has one that may work.
      begun: Show other runs that O(generation) is about to be built, so that they delete no cache.
      previous: Roll back to the generation that was in use before, if its files are whole.
      discarded: Delete O(generation), unless it is the current or the previous one.
      absent: Delete all generations and the links. Other files in the stack's folder stay.
  generation:
    description: The generation's name, such as C(g-1a2b3c4d). For all but V(previous) and V(absent).
    type: str
    default: ""
  keep_outgoing:
    description: Keep the generation that was in use, to roll back to.
    type: bool
    default: true
  replaces:
    description: Fail unless the current generation is the one that a planned stack's C(change.replaces) stands for.
    type: str
    default: ""
  force:
    description: For V(absent), remove a stack that is in use.
    type: bool
    default: false
  discard_files:
    description: For V(absent), delete the user's files instead of saving them.
    type: bool
    default: false
"""

EXAMPLES = """
- name: Roll the stack torch back
  dlstack.gpu.stack_generation:
    home: /home/ada/.local/share/dlstack
    name: torch
    state: previous
"""

RETURN = """
generation:
  description: The generation that is now in use.
  returned: for V(current) and V(previous)
  type: str
  sample: g-1a2b3c4d
switched:
  description: The stack's name.
  returned: for V(current) and V(previous)
  type: str
versions:
  description: The versions of that generation's Python, CUDA and frameworks.
  returned: for V(current) and V(previous)
  type: dict
  sample: {python: "3.8", cuda: "11.0", torch: 1.7.1}
proven:
  description: Whether that generation has passed its checks. Null if they have not run.
  returned: for V(current) and V(previous)
  type: bool
user_files:
  description: What a user had added to the stack or edited in it, and what became of that.
  returned: when there is any
  type: list
  elements: dict
  contains:
    stack: {description: The stack's name., type: str}
    name: {description: "A file or folder within the stack, or a package and its version.", type: str}
    kind: {description: "C(added), C(edited) or C(package).", type: str}
    fate: {description: "C(carried), C(saved) or C(deleted); null in check mode.", type: str}
    saved_in: {description: The folder that it was saved in., type: str}
diff:
  description: What changed, or would change, with passwords in URLs masked.
  returned: under C(--diff)
  type: list
  elements: dict
"""

from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.common.changes import Changes, describe_link
from ..module_utils.common.commands import StepFailed
from ..module_utils.stacks.integrity import inspect
from ..module_utils.stacks.record import packages_in, read_record
from ..module_utils.stacks.store import Store
from ..module_utils.stacks.task import run_stack_task

STATES = ["current", "on_trial", "begun", "previous", "discarded", "absent"]
ARGUMENTS = {
    "state": {"type": "str", "required": True, "choices": STATES},
    "force": {"type": "bool", "default": False},
    "discard_files": {"type": "bool", "default": False},
    "generation": {"type": "str", "default": ""},
    "replaces": {"type": "str", "default": ""},
    "keep_outgoing": {"type": "bool", "default": True},
}


def remove(module: AnsibleModule, store: Store, changes: Changes) -> bool:
    if not store.exists():
        return False
    changes.note(store.packages_title, packages_in(store.current), None)
    for path in (store.folder / "current", store.folder / "previous", *sorted(store.generations())):
        changes.note_file(path, None)
    store.remove(module.params["force"], not module.params["discard_files"], module.check_mode)
    return True


def discard(module: AnsibleModule, store: Store, changes: Changes) -> bool:
    generation = store.generation(module.params["generation"])
    if generation in (store.current, store.previous):
        return False
    changes.note_file(generation, None)
    return generation.exists() if module.check_mode else store.discard(generation)


def switch(module: AnsibleModule, store: Store, changes: Changes) -> dict[str, Any]:
    """Put the named or the previous generation to use, and return the task's result."""
    going_back = module.params["state"] == "previous"
    generation = store.previous if going_back else store.generation(module.params["generation"])
    record = read_record(generation) if generation else None
    if not generation or not record:
        raise StepFailed(f"The stack {store.name} has no {'earlier' if going_back else 'such'} generation.")
    if going_back and (problems := inspect(generation, record)[0]):
        raise StepFailed(f"The earlier generation of {store.name} is damaged, so nothing changed: {problems[0]}.")
    on_trial = module.params["state"] == "on_trial"
    changed = generation != store.current
    if changed:
        changes.note(store.packages_title, packages_in(store.current), packages_in(generation))
        changes.note_file(store.folder / "current", describe_link(generation.name))
        keep, replaces = module.params["keep_outgoing"], module.params["replaces"]
        if not module.check_mode and not store.switch(generation, keep, on_trial, replaces):
            return {"changed": False}
    return {
        "changed": changed,
        "versions": record["versions"],
        "switched": store.name,
        "generation": generation.name,
        "proven": False if on_trial else record.get("proven"),
    }


def task(module: AnsibleModule, store: Store, result: dict[str, Any]) -> None:
    changes = Changes()
    if module.params["state"] == "absent":
        result["changed"] = remove(module, store, changes)
    elif module.params["state"] == "discarded":
        result["changed"] = discard(module, store, changes)
    elif module.params["state"] == "begun":
        if not module.check_mode:
            store.begin(store.generation(module.params["generation"]))
    else:
        result.update(switch(module, store, changes))
    result["diff"] = changes.as_diff() if result["changed"] else []


if __name__ == "__main__":
    run_stack_task(ARGUMENTS, task)
