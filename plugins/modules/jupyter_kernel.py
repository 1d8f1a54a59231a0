#!/usr/bin/python
from __future__ import annotations

DOCUMENTATION = """
module: jupyter_kernel
short_description: Manage a stack's Jupyter kernel
description: The entry goes through the stack's launcher. Entries of other programs or homes are left alone.
author: dlstack
extends_documentation_fragment: [dlstack.gpu.stack]
options:
  state: {description: Whether the entry should exist., type: str, default: present, choices: [present, absent]}
"""

import difflib
import hashlib
import json
import os
import shutil
from pathlib import Path
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.facts.probe import stacks
from ..module_utils.stacks.store import LAUNCHER, Store
from ..module_utils.stacks.task import run_task

ARGUMENTS = {"state": {"type": "str", "default": "present", "choices": ["present", "absent"]}}


def task(module: AnsibleModule, store: Store, result: dict[str, Any]) -> None:
    launcher = str(store.folder / "current" / LAUNCHER)
    folder = _folder_for(store.name, launcher)
    found = _read(folder)
    wanted = {
        "argv": [launcher, "python", "-m", "ipykernel_launcher", "-f", "{connection_file}"],
        "display_name": f"{store.name} (dlstack)",
        "language": "python",
    }
    present = module.params["state"] == "present"
    # What the user has added to the entry, or renamed in it, stays.
    result.update(kernel=folder.name, changed=(found.get("argv", [None])[0] == launcher) != present)
    if not result["changed"] or module.check_mode:
        return
    if present and not store.current:
        close = difflib.get_close_matches(store.name, stacks(str(store.home)), 1)
        hint = f" Did you mean {close[0]}?" if close else ""
        module.warn(f"There is no stack {store.name}, so its kernel cannot start until there is.{hint}")
    if present:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "kernel.json").write_text(json.dumps(wanted, indent=1), encoding="utf-8")
    else:
        shutil.rmtree(folder)


def _folder_for(name: str, launcher: str) -> Path:
    """`dlstack-NAME`, or a longer name if a kernel that still works has that one."""
    data = os.environ.get("XDG_DATA_HOME") or "~/.local/share"
    kernels = Path(os.environ.get("JUPYTER_DATA_DIR") or f"{data}/jupyter").expanduser() / "kernels"
    plain = kernels / f"dlstack-{name.lower()}"
    longer = kernels / f"{plain.name}-{hashlib.sha256(os.fsencode(launcher)).hexdigest()[:6]}"
    program = _read(plain).get("argv", [launcher])[0]
    free = program == launcher or (program.endswith(LAUNCHER) and not os.path.exists(program))
    return plain if free and not longer.exists() else longer


def _read(folder: Path) -> dict[str, Any]:
    try:
        entry = json.loads((folder / "kernel.json").read_text(encoding="utf-8"))
    except (OSError, ValueError):
        return {}
    return entry if isinstance(entry, dict) and entry.get("argv") else {}


if __name__ == "__main__":
    run_task(ARGUMENTS, task)
