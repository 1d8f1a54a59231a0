#!/usr/bin/python
# The action plugin of this name does the work, on the controller.
from __future__ import annotations

DOCUMENTATION = """
module: drift
short_description: Compare a host with a request or a lock
description:
  - Lists what a run would change, for the request in the play's variables or for C(dlstack_lock).
  - It reports a change if there is any difference. It asks no package source.
author: dlstack
extends_documentation_fragment: [dlstack.gpu.attributes.read_only]
options:
  facts:
    description: The host's facts, as M(dlstack.gpu.probe) or M(dlstack.gpu.plan) returned them. Else it probes.
    type: dict
  can_inspect:
    description: Whether the host has a Python for Ansible's modules, so that the stacks' files are compared too.
    type: bool
"""

EXAMPLES = """
- name: Probe the host
  dlstack.gpu.probe:
    request: {}
  register: probed

- name: Fail if it is not as requested
  dlstack.gpu.drift:
    facts: "{{ probed.facts }}"
    can_inspect: "{{ not probed.lacks_python }}"
  register: compared
  failed_when: compared.drift | length > 0
"""

RETURN = """
drift:
  description: The differences. The list is empty if there are none.
  returned: success
  type: list
  elements: dict
  contains:
    subject: {description: "What differs, such as C(driver) or C(stack torch).", type: str}
    detail: {description: How it differs., type: str}
host_state:
  description: What the host has, as C(driver_loaded), C(driver_installed), C(kernel), C(toolkits) and C(stacks).
  returned: success
  type: dict
plan:
  description: The plan that the host was compared with.
  returned: unless the request cannot be met on this host
  type: dict
notices:
  description: The task's warnings.
  returned: when there are any
  type: list
  elements: str
error:
  description: The failure as data, with its C(message) and the C(exit_code) that the command C(dlstack) would give.
  returned: failure
  type: dict
"""
