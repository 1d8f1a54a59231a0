#!/usr/bin/python
# The action plugin of this name does the work, on the controller.
from __future__ import annotations

DOCUMENTATION = """
module: host_tools
short_description: Put the installers that build a stack on the host
description:
  - Copies uv, micromamba and the controller's trusted authorities into C(tools/) in O(home), where they differ.
    If the user has a uv or micromamba of their own there, they go into C(tools/.dlstack/).
  - For a framework that links to the driver it adds a stub of the driver's library, for checks on a host with no GPU.
author: dlstack
extends_documentation_fragment: [dlstack.gpu.attributes]
attributes:
  check_mode:
    support: none
    details: The task is skipped in check mode.
  diff_mode: {support: none}
options:
  home:
    description: The absolute path of the folder that holds the stacks.
    type: str
    required: true
  stack:
    description: The plan's entry for the stack that is to be built.
    type: dict
    required: true
"""

EXAMPLES = """
- name: Bring the installers
  dlstack.gpu.host_tools:
    home: "{{ plan.home }}"
    stack: "{{ plan.stacks[0] }}"
"""

RETURN = """
bundle:
  description: The bundle that is still to be unpacked on the host.
  returned: when C(dlstack_bundle) is a tar file
  type: dict
  contains:
    file: {description: Its path on the controller., type: str}
    folder: {description: The folder on the host in which M(dlstack.gpu.stack_build) looks for its files., type: str}
error:
  description: The failure as data, with its C(message) and the C(exit_code) that the command C(dlstack) would give.
  returned: failure
  type: dict
"""
