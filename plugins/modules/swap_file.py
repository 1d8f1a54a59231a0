#!/usr/bin/python
from __future__ import annotations

DOCUMENTATION = """
module: swap_file
short_description: Keep, check or remove a swap file
description:
  - Makes or resizes the file, turns it on, and only then adds it to C(/etc/fstab). All but the check need root.
  - A swap file that is in use stays until its successor is ready. A file that is not swap is never written over.
author: dlstack
extends_documentation_fragment: [dlstack.gpu.attributes]
attributes:
  check_mode: {support: full}
  diff_mode:
    support: full
    details: Shows the file's size and state, and the swap lines of C(/etc/fstab).
options:
  path:
    description: The file's absolute path. A swap file that this module made at another path is removed.
    type: str
  size:
    description: The file's size in MiB.
    type: int
  skipped:
    description: Why this host has no swap to check. V(checked) then reports a skipped check with this reason.
    type: str
  state:
    description: What to do.
    type: str
    choices:
      present: Have the file at O(path) with O(size), for root alone, in use and in fstab.
      checked: Check that it is so. It changes nothing.
      absent: Remove what this module made, wherever it is. A swap file that was the user's stays on.
    default: present
"""

EXAMPLES = """
- name: Keep 8 GiB of swap
  dlstack.gpu.swap_file:
    path: /swapfile
    size: 8192
  become: true

- name: Remove it again
  dlstack.gpu.swap_file:
    state: absent
  become: true
"""

RETURN = """
checks:
  description: The verdicts. The task fails if any has the status C(failed).
  returned: for V(checked)
  type: list
  elements: dict
  contains:
    name: {description: The check's name., type: str}
    device: {description: Whether it is a check of the C(cpu) or the C(gpu)., type: str}
    status: {description: "C(passed), C(failed) or C(skipped).", type: str}
    detail: {description: What the check found., type: str}
    layer: {description: The system layer that was checked., type: str}
log:
  description: The commands that ran and what they printed, with passwords in URLs masked.
  returned: for V(present) and V(absent)
  type: str
diff:
  description: What changed, or would change, with passwords in URLs masked.
  returned: under C(--diff)
  type: list
  elements: dict
"""

from typing import TYPE_CHECKING, Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.common.commands import root_shell
from ..module_utils.common.ledger import Ledger
from ..module_utils.facts.swaps import swap_files
from ..module_utils.system.swap import Swap
from ..module_utils.system.task import run_system_task, verdict

if TYPE_CHECKING:
    from ..plugin_utils.model.check import Check
    from ..plugin_utils.model.facts import SwapFile

ARGUMENTS = {
    "path": {"type": "str"},
    "size": {"type": "int"},
    "skipped": {"type": "str"},
    "state": {"type": "str", "choices": ["present", "checked", "absent"], "default": "present"},
}


def check(path: str, size: int, skipped: str | None) -> Check:
    if skipped:
        return verdict("swap", "swap", "cpu", "skipped", skipped)
    if faults := _faults(swap_files("/").get(path), size):
        return verdict("swap", "swap", "cpu", "failed", f"{path} {', and '.join(faults)}")
    return verdict("swap", "swap", "cpu", "passed", f"{path} gives the kernel {size} MiB, and is in fstab")


def _faults(found: SwapFile | None, size: int) -> list[str]:
    if not found:
        return ["is not in use"]
    is_fine_by_fault = {
        "is not in use": found["active"],
        "can be read by others than root": found["private"],
        "is not in fstab": found["in_fstab"],
        f"has {found['size']} MiB, not {size}": found["size"] == size,
    }
    return [fault for fault, is_fine in is_fine_by_fault.items() if not is_fine]


def task(module: AnsibleModule, result: dict[str, Any]) -> None:
    params = module.params
    if params["state"] == "checked":
        result["checks"] = [check(params["path"], params["size"], params["skipped"])]
        return
    swap = Swap(Ledger("swap", module.check_mode), root_shell())
    try:
        if params["state"] == "present":
            swap.ensure(params["path"], params["size"])
        else:
            swap.remove_all()
    finally:
        result.update(changed=swap.changed, log=swap.shell.log, diff=swap.ledger.changes.as_diff())


if __name__ == "__main__":
    run_system_task(ARGUMENTS, task, required_if=[("state", "present", ["path", "size"])])
