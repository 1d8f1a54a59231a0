#!/usr/bin/python
# The action plugin of this name does the work, on the controller.
from __future__ import annotations

DOCUMENTATION = """
module: reboot_owed
short_description: End the run for a host that needs a reboot, unless it may be rebooted
description:
  - Without C(dlstack_reboot) it fails with the reasons. The command C(dlstack) then exits with 4.
  - With C(dlstack_reboot) it succeeds on a remote host, which the next task is to reboot.
  - A running GPU job makes it fail all the same, or with C(dlstack_wait) is waited for.
  - On the controller itself it then schedules a reboot in one minute, and fails. That needs C(become).
author: dlstack
extends_documentation_fragment: [dlstack.gpu.attributes]
attributes:
  check_mode: {support: full}
  diff_mode: {support: none}
options:
  reasons:
    description: Why the host needs a reboot, as M(dlstack.gpu.apt) and M(dlstack.gpu.driver) return it in C(reboot).
    type: list
    elements: str
    required: true
  at_the_console:
    description: What somebody must do at the host's console during the boot. It then fails even with C(dlstack_reboot).
    type: str
"""

EXAMPLES = """
- name: Reboot where that is allowed
  become: true
  when: loading.reboot is defined and not ansible_check_mode
  block:
    - name: Stop here without dlstack_reboot
      dlstack.gpu.reboot_owed:
        reasons: ["{{ loading.reboot }}"]

    - name: Reboot
      ansible.builtin.reboot:
"""

RETURN = """
error:
  description: The failure as data, with its C(message) and the C(exit_code) that the command C(dlstack) would give.
  returned: failure
  type: dict
"""
