#!/usr/bin/python
from __future__ import annotations

DOCUMENTATION = """
module: lab_service
short_description: Start, stop or describe the JupyterLab server
description:
  - The server listens on 127.0.0.1 alone, and answers only with its token. The token is in no argument and no result.
  - It runs as a system service, or else as a user's service, or else as a background process. A server that runs is
    never restarted.
  - The role C(dlstack.gpu.jupyter_server) installs JupyterLab, and holds the unit's template.
author: dlstack
extends_documentation_fragment: [dlstack.gpu.attributes]
attributes:
  check_mode: {support: full}
  diff_mode:
    support: full
    details:
      - Shows the server's folder, whether it runs, and its unit.
      - Check mode shows a user's unit also where the account turns out to have no right to lasting services.
options:
  home:
    description: The absolute path of the folder that holds the stacks. The server's files are in C(jupyter/) there.
    type: str
    required: true
  state:
    description: What to do.
    type: str
    required: true
    choices:
      described: Only return the server's state, and the record of its installation.
      prepared: Make the server's folder.
      started: Start the server, unless it runs.
      stopped: Stop the server, and delete its unit and its token.
  folder:
    description: The folder that JupyterLab shows, which must exist. A relative path starts at the user's home folder.
    type: str
  sudo:
    description: Whether C(sudo), if it needs no password, may install a system service.
    type: bool
    default: false
  name:
    description: The name of the server's own stack. The action plugin fills it in.
    type: str
  files:
    description: The server's programs, by name. The action plugin fills it in.
    type: dict
    default: {}
  units:
    description: The text of the C(system) unit and of the C(user) unit. The action plugin fills it in.
    type: dict
    default: {}
"""

EXAMPLES = """
- name: Start JupyterLab in ~/notebooks
  dlstack.gpu.lab_service:
    home: /home/ada/.local/share/dlstack
    state: started
    folder: notebooks
"""

RETURN = """
server:
  description: The server's state after the task.
  returned: success
  type: dict
  contains:
    path: {description: The folder of the server's own files., type: str}
    running: {description: Whether it runs., type: bool}
    port: {description: "Its port on 127.0.0.1, or null.", type: int}
    folder: {description: "The folder that it shows, or null.", type: str}
    service: {description: "C(system), C(user) or C(process); null if it does not run.", type: str}
    unit: {description: "The name of its systemd unit, or null.", type: str}
record:
  description: The record of JupyterLab's installation, for M(dlstack.gpu.lab_plan). It is null if there is none.
  returned: for V(described)
  type: dict
connection:
  description: The kind of connection by which Ansible reaches the host.
  returned: always
  type: str
  sample: ssh
ssh:
  description: The arguments with which C(ssh) reaches the host as Ansible does, for a tunnel.
  returned: over SSH
  type: list
  elements: str
notices:
  description: That the server runs in another folder than O(folder), or as a mere background process.
  returned: for V(started), except in check mode
  type: list
  elements: str
diff:
  description: What changed, or would change, with passwords in URLs masked.
  returned: under C(--diff)
  type: list
  elements: dict
"""

import contextlib
import os
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.common.commands import StepFailed
from ..module_utils.common.file_locks import locked
from ..module_utils.jupyter.lab import Lab
from ..module_utils.stacks.record import read_record
from ..module_utils.stacks.store import Store
from ..module_utils.stacks.task import run_stack_task

ARGUMENTS = {
    "state": {"type": "str", "required": True, "choices": ["described", "prepared", "started", "stopped"]},
    "folder": {"type": "str"},
    "sudo": {"type": "bool", "default": False},
    "files": {"type": "dict", "default": {}},
    "units": {"type": "dict", "default": {}},
}


def prepare(module: AnsibleModule, lab: Lab) -> bool:
    is_new = not lab.folder.exists()
    if is_new:
        lab.changes.note(lab.folder, None, "folder\n")
    if not module.check_mode:
        lab.prepare()
    return is_new


def start(module: AnsibleModule, lab: Lab, root: str | None) -> bool:
    params = module.params
    with contextlib.nullcontext() if module.check_mode else locked(lab.folder / "start.lock"):
        if lab.address():
            return False
        lab.changes.note("JupyterLab", "stopped\n", f"running in {root}\n" if root else "running\n")
        if module.check_mode:
            lab.service.pretend_start(params["units"], lab.command, params["sudo"])
        else:
            lab.start(params["files"], params["units"], root, params["sudo"])
    return True


def stop(module: AnsibleModule, lab: Lab) -> bool:
    runs, has_unit = bool(lab.pid), lab.service.kind != "process"
    if runs:
        lab.changes.note("JupyterLab", "running\n", "stopped\n")
    if module.check_mode:
        lab.service.note_removal()
    else:
        lab.stop()
    return runs or has_unit


def task(module: AnsibleModule, store: Store, result: dict[str, Any]) -> None:
    lab, state, given = Lab(store.home), module.params["state"], module.params["folder"]
    root = os.path.normpath(os.path.join(os.path.expanduser("~"), os.path.expanduser(given))) if given else None
    if root and not os.path.isdir(root):
        result["error"] = {"exit_code": 2}
        raise StepFailed(f"There is no folder {root} on the host.")
    if state == "described":
        result["record"] = read_record(lab.store.current) if lab.store.current else None
    elif state == "prepared":
        result["changed"] = prepare(module, lab)
    elif state == "started":
        result["changed"] = start(module, lab, root)
    else:
        result["changed"] = stop(module, lab)
    result.update(server=_described(lab), diff=lab.changes.as_diff())
    if state == "started" and not module.check_mode:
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
    run_stack_task(ARGUMENTS, task)
