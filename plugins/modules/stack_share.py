#!/usr/bin/python
from __future__ import annotations

DOCUMENTATION = """
module: stack_share
short_description: Open a shared stack to every user
description:
  - Makes the stack's generations readable and runnable by all, and writable only by their owner. A file that an
    administrator added by hand is not opened, and the download caches are closed.
  - It then starts the stack as the user C(nobody), and fails if that does not work. It needs root.
author: dlstack
extends_documentation_fragment: [dlstack.gpu.stack, dlstack.gpu.attributes]
attributes:
  check_mode:
    support: partial
    details: It starts the stack only if that needs no change.
  diff_mode:
    support: full
    details: Shows the first paths whose modes change.
"""

EXAMPLES = """
- name: Open the stack torch to all
  dlstack.gpu.stack_share:
    home: /opt/dlstack
    name: torch
  become: true
"""

RETURN = """
environment_module:
  description: What an environment module is to C(set), C(prepend) and C(append), and the stack's C(versions).
  returned: if the stack was started
  type: dict
diff:
  description: What changed, or would change, with passwords in URLs masked.
  returned: under C(--diff)
  type: list
  elements: dict
"""

from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.common.changes import Changes
from ..module_utils.stacks.record import read_record
from ..module_utils.stacks.sharing import (
    environment_for_others,
    generation_modes,
    home_modes,
    module_settings,
    set_modes,
)
from ..module_utils.stacks.store import Store
from ..module_utils.stacks.task import run_stack_task

ARGUMENTS: dict[str, Any] = {}
_MOST_SHOWN = 20


def task(module: AnsibleModule, store: Store, result: dict[str, Any]) -> None:
    record = read_record(store.current) if store.current else None
    if not record:
        return
    modes = dict(home_modes(store.folder))
    for generation in filter(None, (store.current, store.previous)):
        modes.update(generation_modes(generation))
    changes = Changes()
    for path in list(modes)[:_MOST_SHOWN]:
        changes.note(path, f"mode {path.stat().st_mode & 0o777:04o}\n", f"mode {modes[path]:04o}\n")
    result.update(changed=bool(modes), diff=changes.as_diff())
    if module.check_mode and modes:
        return
    set_modes(modes)
    settings = module_settings(environment_for_others(store.folder))
    result["environment_module"] = {**settings, "versions": record["versions"]}


if __name__ == "__main__":
    run_stack_task(ARGUMENTS, task)
