#!/usr/bin/python
from __future__ import annotations

DOCUMENTATION = """
module: container_engines
short_description: Give a host's container engines its NVIDIA GPUs
description:
  - Adds the runtime C(nvidia) to Docker and containerd, and keeps the CDI specification that podman and others read.
    The rest of their settings stay as they are. All but the check need root.
  - It is for the role C(dlstack.gpu.container_toolkit), which first installs the toolkit and its own script.
author: dlstack
extends_documentation_fragment: [dlstack.gpu.attributes]
attributes:
  check_mode:
    support: full
    details: containerd is not asked whether it accepts the new file.
  diff_mode:
    support: full
    details: Shows the engines' files. Of a CDI specification it shows only that it comes, changes or goes.
options:
  state:
    description: What to do.
    type: str
    choices:
      valid: Fail if an engine's settings cannot be parsed. It changes nothing.
      present: Configure each engine that is installed, write the specification, and set aside any other of the GPUs.
      checked: Check that it is so, and that O(packages) are at O(version). It changes nothing.
      absent: Take out what V(present) added, and nothing else. It fails while C(nvidia) is a default runtime.
    default: present
  restart:
    description: Restart an engine that needs it even while containers run. Docker then stops them.
    type: bool
    default: false
  packages:
    description: The toolkit's packages, for V(checked).
    type: list
    elements: str
  version:
    description: The toolkit's release, for V(checked).
    type: str
  require_gpu:
    description: For V(checked), fail where no GPU has a working driver, and do not skip.
    type: bool
    default: false
"""

EXAMPLES = """
- name: Configure the engines, and stop no container
  dlstack.gpu.container_engines:
  become: true
"""

RETURN = """
checks:
  description: The verdicts, as from M(dlstack.gpu.swap_file). The task fails if any has the status C(failed).
  returned: for V(checked)
  type: list
  elements: dict
notices:
  description: The restarts that are still owed, and the specifications that were set aside.
  returned: for V(present) and V(absent)
  type: list
  elements: str
log:
  description: The commands that ran and what they printed.
  returned: for V(present) and V(absent)
  type: str
diff:
  description: What changed, or would change, with passwords in URLs masked.
  returned: under C(--diff)
  type: list
  elements: dict
"""

from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.common.commands import root_shell
from ..module_utils.common.ledger import Ledger
from ..module_utils.facts.containers import LAYER
from ..module_utils.system.containers.checks import checks
from ..module_utils.system.containers.daemons import load_drop_in
from ..module_utils.system.containers.engines import Engines, require_valid_settings
from ..module_utils.system.containers.specification import Specification
from ..module_utils.system.task import run_system_task

ARGUMENTS = {
    "state": {"type": "str", "choices": ["valid", "present", "checked", "absent"], "default": "present"},
    "restart": {"type": "bool", "default": False},
    "packages": {"type": "list", "elements": "str"},
    "version": {"type": "str"},
    "require_gpu": {"type": "bool", "default": False},
}


def change(module: AnsibleModule, result: dict[str, Any]) -> None:
    ledger, shell = Ledger(LAYER, module.check_mode), root_shell()
    engines, specification = Engines(ledger, shell), Specification(ledger, shell)
    try:
        if module.params["state"] == "absent":
            engines.remove()
            specification.remove()
            return
        if not module.check_mode:
            load_drop_in(shell)
        # First, as a daemon that restarts may start containers that need it.
        specification.refresh()
        engines.configure(module.params["restart"])
    finally:
        result.update(changed=engines.changed or specification.changed, log=shell.log, diff=ledger.changes.as_diff())
        result["notices"] = [*specification.notices, *engines.notices]


def task(module: AnsibleModule, result: dict[str, Any]) -> None:
    params = module.params
    if params["state"] == "valid":
        require_valid_settings()
    elif params["state"] == "checked":
        result["checks"] = checks(params["packages"], params["version"], params["require_gpu"])
    else:
        change(module, result)


if __name__ == "__main__":
    run_system_task(ARGUMENTS, task, required_if=[("state", "checked", ["packages", "version"])])
