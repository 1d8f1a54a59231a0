#!/usr/bin/python
# The action plugin of this name does the work, on the controller.
from __future__ import annotations

DOCUMENTATION = """
module: resolve
short_description: Add exact packages, with hashes, to the stacks of a plan
description:
  - Resolves each stack's recipe on the controller. An installed stack keeps its versions, unless C(dlstack_upgrade)
    is set.
  - It fills the controller's cache, and does not contact the host.
  - A stack that needs one of NVIDIA's installers needs C(dlstack_accept_eula).
author: dlstack
extends_documentation_fragment: [dlstack.gpu.attributes.read_only]
options:
  plan:
    description: The plan that M(dlstack.gpu.plan) or M(dlstack.gpu.preflight) returned.
    type: dict
    required: true
  facts:
    description: The host's facts, as M(dlstack.gpu.probe) or M(dlstack.gpu.plan) returned them.
    type: dict
    required: true
  head_start:
    description: The stacks are built next, so a new one's frameworks may be downloaded meanwhile. Only on localhost.
    type: bool
    default: false
"""

EXAMPLES = """
- name: Resolve the packages
  dlstack.gpu.resolve:
    plan: "{{ planned.plan }}"
    facts: "{{ planned.facts }}"
  register: resolved
"""

RETURN = """
may_be_settled:
  description: Whether the host needs nothing, provided that its stacks' files are whole.
  returned: success
  type: bool
plan:
  description: The plan, in which each stack to build has a C(lock) with its C(conda) packages and C(wheels).
  returned: success
  type: dict
log:
  description: The commands that ran and what they printed, with passwords in URLs masked.
  returned: success
  type: str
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
