#!/usr/bin/python
from __future__ import annotations

DOCUMENTATION = """
module: driver
short_description: One step in the life of NVIDIA's kernel module
description: [The step loaded returns reboot, with the reason, where another module cannot be unloaded.]
author: dlstack
options:
  state:
    description: Run a runfile, have the module built, load it, check it, or stop it before its removal.
    type: str
    required: true
    choices: [installed, run, compiled, configured, built, loaded, checked, stopped]
  branch: {description: The driver's branch., type: int}
  kind: {description: The kind of module., type: str, choices: [open, proprietary]}
  fabric: {description: The host has an NVSwitch., type: bool, default: false}
  blocklist: {description: The text of the modprobe file., type: str}
  persistence_unit: {description: The text of the persistence daemon's unit., type: str}
  runfile: {description: The installer on the host., type: str}
  options: {description: The installer's options., type: list, elements: str, default: []}
  version: {description: The release that the installer holds., type: str}
  rebooting: {description: A reboot into another kernel is owed already., type: bool, default: false}
  gpu_found: {description: The host has an NVIDIA GPU., type: bool, default: false}
  ours: {description: The driver is one that dlstack installed., type: bool, default: true}
  require_gpu: {description: Count a skipped GPU check as a failure., type: bool, default: false}
"""

from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.apt.apt_get import root_shell
from ..module_utils.common.ledger import Ledger
from ..module_utils.system import driver_checks
from ..module_utils.system.driver import Driver
from ..module_utils.system.task import run_system_task

ARGUMENTS = {
    "state": {
        "type": "str",
        "required": True,
        "choices": ["installed", "run", "compiled", "configured", "built", "loaded", "checked", "stopped"],
    },
    "branch": {"type": "int"},
    "kind": {"type": "str", "choices": ["open", "proprietary"]},
    "blocklist": {"type": "str"},
    "persistence_unit": {"type": "str"},
    "runfile": {"type": "str"},
    "options": {"type": "list", "elements": "str", "default": []},
    "version": {"type": "str"},
    "ours": {"type": "bool", "default": True},
    **{name: {"type": "bool", "default": False} for name in ("fabric", "rebooting", "gpu_found", "require_gpu")},
}


def task(module: AnsibleModule, result: dict[str, Any]) -> None:
    params = module.params
    if params["state"] == "checked":
        result["checks"] = [
            *([driver_checks.built(params["branch"])] if params["ours"] else []),
            driver_checks.loaded(params["branch"], params["gpu_found"], params["require_gpu"]),
            *(driver_checks.fabric_manager() if params["fabric"] and params["ours"] else []),
        ]
        return
    driver = Driver(Ledger("driver", module.check_mode), root_shell())
    try:
        if params["state"] in ("compiled", "configured", "built"):
            if params["state"] != "configured":
                result["driver_version"] = driver.compile(params["branch"], params["kind"])
            if params["state"] != "compiled":
                driver.configure(params["blocklist"], params["persistence_unit"], params["fabric"])
        elif params["state"] == "stopped":
            driver.stop()
        elif module.check_mode:
            driver.changed = True
        elif params["state"] in ("installed", "run"):
            driver.run_installer(params["runfile"], params["options"], params["version"])
        elif reason := driver.load(params["rebooting"]):
            result["reboot"] = reason
    finally:
        result.update(changed=driver.changed, log=driver.shell.log)


if __name__ == "__main__":
    run_system_task(ARGUMENTS, task)
