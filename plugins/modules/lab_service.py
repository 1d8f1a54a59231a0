#!/usr/bin/python
from __future__ import annotations

DOCUMENTATION = """
module: lab_service
short_description: Start, stop or describe the JupyterLab server
description: [A server that runs is never restarted. The token is in no argument and no result.]
author: dlstack
extends_documentation_fragment: [dlstack.gpu.stack]
options:
  state:
    description: C(described) only reads. C(prepared) makes the server's folder.
    type: str
    required: true
    choices: [described, prepared, started, stopped]
  folder: {description: The folder that JupyterLab shows., type: str}
  sudo: {description: Whether sudo may install a system service., type: bool, default: false}
  files: {description: The server's programs by name. The action plugin fills it in., type: dict, default: {}}
"""

import os
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.common.commands import StepFailed
from ..module_utils.common.file_locks import locked
from ..module_utils.jupyter.lab import Lab
from ..module_utils.stacks.integrity import read_record
from ..module_utils.stacks.store import Store
from ..module_utils.stacks.task import run_task

ARGUMENTS = {
    "state": {"type": "str", "required": True, "choices": ["described", "prepared", "started", "stopped"]},
    "folder": {"type": "str"},
    "sudo": {"type": "bool", "default": False},
    "files": {"type": "dict", "default": {}},
}


def task(module: AnsibleModule, store: Store, result: dict[str, Any]) -> None:
    lab, state, act = Lab(store.home), module.params["state"], not module.check_mode
    given = module.params["folder"]
    root = os.path.normpath(os.path.join(os.path.expanduser("~"), os.path.expanduser(given))) if given else None
    if root and not os.path.isdir(root):
        result["error"] = {"exit_code": 2}
        raise StepFailed(f"There is no folder {root} on the host.")
    if state == "described":
        result["record"] = read_record(lab.store.current) if lab.store.current else None
    elif state == "prepared":
        result["changed"] = not lab.folder.exists()
        if act:
            lab.prepare()
    elif state == "stopped":
        result["changed"] = bool(lab.pid) or lab.service.kind != "process"
        if act:
            lab.stop()
    elif act:
        with locked(lab.folder / "start.lock"):
            result["changed"] = not lab.address()
            if result["changed"]:
                lab.start(module.params["files"], root, module.params["sudo"])
    else:
        result["changed"] = not lab.address()
    result["server"] = _described(lab)
    if state == "started" and act:
        result["notices"] = _notices(lab, root, result)


def _described(lab: Lab) -> dict[str, Any]:
    address, kind = lab.address() or {}, lab.service.kind
    return {
        "path": str(lab.folder),
        "running": bool(address),
        "port": address.get("port"),
        "folder": address.get("folder"),
        "service": kind if address else None,
        "unit": None if kind == "process" else lab.service.unit,
    }


def _notices(lab: Lab, root: str | None, result: dict[str, Any]) -> list[str]:
    server, notices = result["server"], []
    if root and server["folder"] != root:
        notices.append(f"JupyterLab already runs in {server['folder']}. To move it, stop it first (--stop).")
    if result["changed"] and lab.service.has_systemd and server["service"] == "process":
        notices.append(
            "JupyterLab is a background process, as this account may have no lasting service. To allow one: "
            "sudo loginctl enable-linger $USER"
        )
    return notices


if __name__ == "__main__":
    run_task(ARGUMENTS, task)
