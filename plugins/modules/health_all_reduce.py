#!/usr/bin/python
# The action plugin of this name does the work, on the controller.
from __future__ import annotations

DOCUMENTATION = """
module: health_all_reduce
short_description: Run a checked all-reduce across a play's hosts
description:
  - Every host takes the three steps in turn. They work with fewer forks than hosts.
  - It runs over NCCL among the hosts that have free GPUs or, if none has, over gloo on the CPU.
  - A wrong sum does not fail the task.
author: dlstack
extends_documentation_fragment: [dlstack.gpu.attributes.read_only]
options:
  step:
    description: C(offer) finds what the host can bring, C(start) starts its ranks, and C(wait) gets their result.
    type: str
    choices: [offer, start, wait]
    required: true
  ranks:
    description: For C(offer), the C(ranks) that M(dlstack.gpu.health) returned.
    type: dict
  offers:
    description: For C(start) and C(wait), each host's RV(offer) by its name.
    type: dict
"""

EXAMPLES = """
- name: Find the GPUs that are still free
  dlstack.gpu.health_all_reduce:
    step: offer
    ranks: "{{ examined.ranks }}"
  register: offered
"""

RETURN = """
offer:
  description: The host's C(ranks), and the C(address) and C(port) at which it would wait. Null if its GPUs are busy.
  returned: for the step C(offer)
  type: dict
check:
  description: The check C(fleet-all-reduce), as this host saw it.
  returned: for the step C(wait)
  type: dict
error:
  description: The failure as data, with its C(message) and the C(exit_code) that the command C(dlstack) would give.
  returned: failure
  type: dict
"""
