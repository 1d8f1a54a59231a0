#!/usr/bin/python
# The action plugin of this name does the work, on the controller.
from __future__ import annotations

DOCUMENTATION = """
module: health
short_description: Say whether each GPU of a host is sound
description:
  - Reads each GPU's errors, throttling and links, and computes a known answer on those that are free.
  - With C(dlstack_burn), it also loads them for that many seconds and runs an all-reduce over them. Check mode leaves
    that out.
  - It reads the variables of the role C(dlstack.gpu.health). A fault does not fail the task.
author: dlstack
extends_documentation_fragment: [dlstack.gpu.attributes.read_only]
"""

EXAMPLES = """
- name: Check the GPUs
  dlstack.gpu.health:
  register: examined

- name: Show the checks that failed
  ansible.builtin.debug:
    msg: "{{ examined.health.checks | selectattr('status', 'eq', 'failed') }}"
"""

RETURN = """
health:
  description: The host's report, as in the JSON of C(dlstack health).
  returned: success
  type: dict
  contains:
    verdict: {description: "C(sound), C(warning), C(faulty), C(unproven), C(no-gpu) or C(unknown).", type: str}
    summary: {description: The result in a line., type: str}
    gpus: {description: "The GPUs, each with its own C(verdict) and its C(state).", type: list, elements: dict}
    checks: {description: "The checks, each with its C(name), C(status) and C(detail).", type: list, elements: dict}
    findings: {description: "The causes of what was found, each with its C(fix).", type: list, elements: dict}
ranks:
  description: What the host can bring to M(dlstack.gpu.health_all_reduce). Null without a burn that went well.
  returned: success
  type: dict
ignored:
  description: The checks that are not to count on this host.
  returned: success
  type: list
  elements: str
error:
  description: The failure as data, with its C(message) and the C(exit_code) that the command C(dlstack) would give.
  returned: failure
  type: dict
"""
