#!/usr/bin/python
from __future__ import annotations

DOCUMENTATION = """
module: swap_file
short_description: Keep, check or remove a swap file
description: [Never writes over a file that is not swap.]
author: dlstack
options:
  path: {description: The file., type: str}
  size: {description: Its size in MiB., type: int}
  skipped: {description: Why this host has no swap to check., type: str}
  state:
    description: With absent, what this module made is removed, wherever it is.
    type: str
    choices: [present, checked, absent]
    default: present
"""

from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.apt.apt_get import root_shell
from ..module_utils.common.ledger import Ledger
from ..module_utils.facts.probe import swaps
from ..module_utils.system.swap import Swap
from ..module_utils.system.task import run_system_task, verdict

ARGUMENTS = {
    "path": {"type": "str"},
    "size": {"type": "int"},
    "skipped": {"type": "str"},
    "state": {"type": "str", "choices": ["present", "checked", "absent"], "default": "present"},
}
_FAULTS = {"active": "is not in use", "private": "can be read by others than root", "in_fstab": "is not in fstab"}


def check(path: str, size: int, skipped: str | None) -> dict[str, str]:
    if skipped:
        return verdict("swap", "swap", "cpu", "skipped", skipped)
    found = swaps("/").get(path, {})
    faults = [fault for key, fault in _FAULTS.items() if not found.get(key)][: None if found else 1]
    faults += [f"has {found['size']} MiB, not {size}"] if found and found["size"] != size else []
    detail = f"{path} {', and '.join(faults) or f'gives the kernel {size} MiB, and is in fstab'}"
    return verdict("swap", "swap", "cpu", "failed" if faults else "passed", detail)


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
        result.update(changed=swap.changed, log=swap.shell.log)


if __name__ == "__main__":
    run_system_task(ARGUMENTS, task)
