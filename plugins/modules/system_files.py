#!/usr/bin/python
from __future__ import annotations

DOCUMENTATION = """
module: system_files
short_description: Keep the files of a system layer, or remove the whole layer
description:
  - Records what it makes. A file of the user's that is in the way is set aside, and comes back when the layer goes.
author: dlstack
options:
  layer: {description: The layer that the files belong to., type: str, required: true}
  files: {description: Text by path., type: dict, default: {}}
  links: {description: Targets by path., type: dict, default: {}}
  claims: {description: Paths that an installer is about to make., type: list, elements: str, default: []}
  finished: {description: The planned layer that has now been applied in full., type: dict}
  only: {description: The version that absent is to remove. Any others stay., type: str, default: ""}
  state:
    description: With absent, every file and package that was recorded for the layer is removed.
    type: str
    choices: [present, absent]
    default: present
"""

from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.apt.transaction import Apt
from ..module_utils.common.ledger import Ledger
from ..module_utils.system.side_by_side import is_all_there_is, remove_version
from ..module_utils.system.task import run_system_task

ARGUMENTS = {
    "layer": {"type": "str", "required": True},
    "files": {"type": "dict", "default": {}},
    "links": {"type": "dict", "default": {}},
    "claims": {"type": "list", "elements": "str", "default": []},
    "finished": {"type": "dict"},
    "only": {"type": "str", "default": ""},
    "state": {"type": "str", "choices": ["present", "absent"], "default": "present"},
}


def task(module: AnsibleModule, result: dict[str, Any]) -> None:
    params = module.params
    ledger = Ledger(params["layer"], module.check_mode)
    if params["state"] == "absent":
        if ledger.path.exists():
            apt = Apt(ledger)
            if is_all_there_is(ledger, params["only"]):
                apt.uninstall()
                ledger.close()
            elif not remove_version(apt, params["only"]):
                return
            if not module.check_mode:
                apt.get.shell.run(["ldconfig"])
            result.update(apt.result, changed=True, finished=params["layer"])
        return
    for path in params["claims"]:
        ledger.claim(path)
    changes = [ledger.write(path, text) for path, text in params["files"].items()]
    changes += [ledger.link(path, target) for path, target in params["links"].items()]
    if params["finished"]:
        ledger.save(layer=params["finished"])
        result["finished"] = params["layer"]
    result["changed"] = any(changes)


if __name__ == "__main__":
    run_system_task(ARGUMENTS, task)
