#!/usr/bin/python
from __future__ import annotations

DOCUMENTATION = """
module: module_signing
short_description: Have DKMS sign NVIDIA's module with a key that Secure Boot trusts
description:
  - Takes the key that DKMS is configured with, else one in the usual places, else a new one. It needs root, and
    C(openssl) and C(mokutil).
  - It never replaces or deletes a key, as other modules may be signed with it.
author: dlstack
extends_documentation_fragment: [dlstack.gpu.attributes]
attributes:
  check_mode:
    support: partial
    details: V(signed) does not look at the modules, which an earlier task may not have built.
  diff_mode:
    support: partial
    details: Shows a new key, DKMS's settings and the request to enrol. It does not show a module that is built again.
options:
  state:
    description: How far to go.
    type: str
    required: true
    choices:
      present: Have the key, and name it in C(/etc/dkms/framework.conf.d/dlstack.conf) unless DKMS has one.
      signed: V(present), and build the driver again for the running and the newest kernel unless this key signed it.
      enrolled: V(present), and unless the firmware trusts the key, queue its enrolment and return RV(at_the_console).
"""

EXAMPLES = """
- name: Ask the firmware to trust DKMS's key
  dlstack.gpu.module_signing:
    state: enrolled
  become: true
  register: key

- name: Say what to do
  ansible.builtin.debug:
    var: key.at_the_console
  when: key.at_the_console is defined
"""

RETURN = """
certificate:
  description: The path of the key's certificate.
  returned: success
  type: str
  sample: /var/lib/dkms/mok.pub
at_the_console:
  description: What to do during the next boot, with the one-time password that the shim will ask for.
  returned: for V(enrolled), until the firmware trusts the key
  type: str
log:
  description: The commands that ran and what they printed.
  returned: always
  type: str
diff:
  description: What changed, or would change.
  returned: under C(--diff)
  type: list
  elements: dict
"""

from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.common.commands import root_shell
from ..module_utils.common.ledger import Ledger
from ..module_utils.system.module_signing import ModuleSigning
from ..module_utils.system.task import run_system_task

ARGUMENTS = {"state": {"type": "str", "required": True, "choices": ["present", "signed", "enrolled"]}}


def task(module: AnsibleModule, result: dict[str, Any]) -> None:
    # Not the driver's ledger: the key outlives the driver, and a ledger would make a stranger's driver ours.
    signing = ModuleSigning(Ledger("secure-boot", module.check_mode), root_shell())
    try:
        signing.prepare()
        if module.params["state"] == "signed":
            signing.sign()
        if module.params["state"] == "enrolled" and (steps := signing.enrol()):
            result["at_the_console"] = steps
        result["certificate"] = signing.certificate
    finally:
        result.update(changed=signing.changed, log=signing.shell.log, diff=signing.ledger.changes.as_diff())


if __name__ == "__main__":
    run_system_task(ARGUMENTS, task)
