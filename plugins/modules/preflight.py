#!/usr/bin/python
# The action plugin of this name does the work, on the controller.
from __future__ import annotations

DOCUMENTATION = """
module: preflight
short_description: Make sure that the system layers of a plan can be installed
description:
  - Asks the host about root, free disk, jobs on the GPUs, kernel headers, Secure Boot and the place for swap, as far as
    the plan needs them. It fails with all the problems at once.
  - A layer under NVIDIA's licence needs C(dlstack_accept_eula), except in check mode.
  - Run it with C(become).
author: dlstack
extends_documentation_fragment: [dlstack.gpu.attributes.read_only]
options:
  plan:
    description: The plan that M(dlstack.gpu.plan) returned.
    type: dict
    required: true
  facts:
    description: The host's facts, as M(dlstack.gpu.probe) or M(dlstack.gpu.plan) returned them.
    type: dict
    required: true
  without_nvidia:
    description: What M(dlstack.gpu.plan) returned under this name. It is taken if the host cannot reach NVIDIA's site.
    type: dict
"""

EXAMPLES = """
- name: Look for problems before anything changes
  dlstack.gpu.preflight:
    plan: "{{ planned.plan }}"
    facts: "{{ planned.facts }}"
    without_nvidia: "{{ planned.without_nvidia | default(omit) }}"
  become: true
  register: cleared
"""

RETURN = """
plan:
  description: The plan to go on with. It is the one without NVIDIA's site if the host cannot reach that.
  returned: success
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
