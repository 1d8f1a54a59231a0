#!/usr/bin/python
from __future__ import annotations

DOCUMENTATION = """
module: jupyter_kernel
short_description: Add or remove a stack's Jupyter kernel
description:
  - The kernel starts through the stack's launcher, so it follows the stack's current generation.
  - It goes in the user's own Jupyter folder. Kernels of other programs or other homes are left alone, and so is what
    the user has added to this one.
  - C(dlstack.gpu.kernel) is another name for this module.
author: dlstack
extends_documentation_fragment: [dlstack.gpu.stack, dlstack.gpu.attributes]
attributes:
  check_mode: {support: full}
  diff_mode:
    support: full
    details: Shows C(kernel.json), without any environment variables that the user has put in it.
options:
  state:
    description: Whether the kernel should exist.
    type: str
    default: present
    choices: [present, absent]
  shared:
    description: Put the kernel in C(/usr/local/share/jupyter), for every user. That needs root.
    type: bool
    default: false
  overlay:
    description: O(name) is an overlay's. Its kernel is C(dlstack-NAME-overlay).
    type: bool
    default: false
"""

EXAMPLES = """
- name: Offer the stack torch in Jupyter
  dlstack.gpu.jupyter_kernel:
    home: /home/ada/.local/share/dlstack
    name: torch
"""

RETURN = """
kernel:
  description: The kernel's name. It is C(dlstack-NAME), with a suffix if another kernel that works has that name.
  returned: success
  type: str
  sample: dlstack-torch
notices:
  description: Where a damaged entry was saved, or what keeps other users from a shared one.
  returned: when there are any
  type: list
  elements: str
diff:
  description: What changed, or would change, with passwords in URLs masked.
  returned: under C(--diff)
  type: list
  elements: dict
"""

import contextlib
import difflib
import hashlib
import json
import os
import shutil
import time
from pathlib import Path
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.common.changes import Changes
from ..module_utils.facts.files import read_json
from ..module_utils.facts.places import KERNEL_NOTE, LAUNCHER, overlay_path
from ..module_utils.facts.stacks import (
    is_whole_kernel,
    jupyter_kernels_folder,
    kernel_program,
    stack_records,
)
from ..module_utils.stacks.store import Store
from ..module_utils.stacks.task import run_stack_task

ARGUMENTS = {
    "state": {"type": "str", "default": "present", "choices": ["present", "absent"]},
    "shared": {"type": "bool", "default": False},
    "overlay": {"type": "bool", "default": False},
}


def task(module: AnsibleModule, store: Store, result: dict[str, Any]) -> None:
    is_an_overlay, kernels = module.params["overlay"], jupyter_kernels_folder(module.params["shared"])
    current = Path(overlay_path(str(store.home), store.name)) if is_an_overlay else store.folder / "current"
    launcher = str(current / LAUNCHER)
    folder = _folder_for(kernels, f"{store.name}-overlay" if is_an_overlay else store.name, launcher)
    wanted = {
        "argv": [launcher, "python", "-m", "ipykernel_launcher", "-f", "{connection_file}"],
        "display_name": f"{store.name} ({'dlstack overlay' if is_an_overlay else 'dlstack'})",
        "language": "python",
    }
    should_exist = module.params["state"] == "present"
    # Only the program is compared, so that what the user has added to the entry, or renamed in it, stays.
    exists = kernel_program(str(folder)) == launcher
    is_whole = exists and is_whole_kernel(str(folder))
    result.update(kernel=folder.name, changed=not is_whole if should_exist else exists)
    if not module.check_mode and not is_an_overlay:
        _note_kernel(store, kernels if should_exist else None)
    if should_exist and module.params["shared"]:
        _warn_if_closed(module, folder, result)
    if not result["changed"]:
        return
    changes = Changes()
    before = read_json(str(folder), "kernel.json")
    changes.note(folder / "kernel.json", _shown(before) if before else None, _shown(wanted) if should_exist else None)
    result["diff"] = changes.as_diff()
    if module.check_mode:
        return
    if not should_exist:
        shutil.rmtree(folder)
        return
    if not os.path.lexists(current):
        close = difflib.get_close_matches(store.name, stack_records(str(store.home)), 1)
        hint = f" Did you mean {close[0]}?" if close else ""
        module.warn(f"There is no stack {store.name}, so its kernel cannot start until there is.{hint}")
    folder.mkdir(parents=True, exist_ok=True)
    entry = folder / "kernel.json"
    if before and is_whole_kernel(str(folder)):
        # Its stack was moved. The rest of the entry may be the user's.
        wanted = {**before, "argv": [launcher, *before["argv"][1:]]}
    elif entry.exists():
        aside = entry.with_name(f"kernel.json.{time.strftime('%Y-%m-%d-%H%M%S')}")
        entry.rename(aside)
        result["notices"] = [f"The damaged kernel entry of {store.name} was saved as {aside}."]
        module.warn(result["notices"][0])
    entry.write_text(json.dumps(wanted, indent=1), encoding="utf-8")


def _warn_if_closed(module: AnsibleModule, folder: Path, result: dict[str, Any]) -> None:
    """Folders that were there before may hold what is not for all to read, so they are left as they are."""
    way = [path for path in (folder, folder.parent, folder.parent.parent) if path.exists()]
    if closed := [str(path) for path in way if path.stat().st_mode & 0o005 != 0o005]:
        result["notices"] = [f"Other users cannot find the kernel. To let them: sudo chmod a+rX {' '.join(closed)}"]
        module.warn(result["notices"][0])


def _note_kernel(store: Store, kernels: str | None) -> None:
    """Leave word with the stack, so that `verify` and `diff` can tell a lost entry from one that was never wanted."""
    with contextlib.suppress(OSError):  # The stack may be somebody else's, or not there yet.
        if kernels:
            (store.folder / KERNEL_NOTE).write_bytes(os.fsencode(kernels))
        else:
            (store.folder / KERNEL_NOTE).unlink()


def _folder_for(kernels: str, name: str, launcher: str) -> Path:
    """Return the kernel's folder: `dlstack-NAME`, or a longer name if a kernel that still works has that one."""
    plain = Path(kernels, f"dlstack-{name.lower()}")
    longer = plain.with_name(f"{plain.name}-{hashlib.sha256(os.fsencode(launcher)).hexdigest()[:6]}")
    program = kernel_program(str(plain)) or launcher
    is_free = program == launcher or (program.endswith(LAUNCHER) and not os.path.exists(program))
    return plain if is_free and not longer.exists() else longer


def _shown(entry: dict[str, Any]) -> str:
    """Return an entry's text for the diff, without `env`, where users keep tokens."""
    return json.dumps({key: value for key, value in entry.items() if key != "env"}, indent=1) + "\n"


if __name__ == "__main__":
    run_stack_task(ARGUMENTS, task)
