#!/usr/bin/python
# The action plugin of this name does the work, on the controller.
from __future__ import annotations

DOCUMENTATION = """
module: lab_plan
short_description: Plan and resolve JupyterLab's own installation
description:
  - JupyterLab is built like a stack with no framework, in a folder of its own, so that it fits beside stacks of
    any age.
  - What is installed keeps its versions, unless C(dlstack_upgrade) is set. On Colab the task fails.
author: dlstack
extends_documentation_fragment: [dlstack.gpu.attributes.read_only]
options:
  facts:
    description: The host's facts, as M(dlstack.gpu.probe) or M(dlstack.gpu.plan) returned them.
    type: dict
    required: true
  record:
    description: The C(record) that M(dlstack.gpu.lab_service) returned. It is null if JupyterLab is not installed.
    type: dict
    required: true
"""

EXAMPLES = """
- name: Resolve JupyterLab's packages
  dlstack.gpu.lab_plan:
    facts: "{{ probed.facts }}"
    record: "{{ described.record }}"
  register: planned
"""

RETURN = """
lab:
  description: The stack to build, with its C(name), C(recipe) and C(lock).
  returned: success
  type: dict
jupyterlab:
  description: JupyterLab's version.
  returned: success
  type: str
log:
  description: The commands that ran and what they printed, with passwords in URLs masked.
  returned: success
  type: str
error:
  description: The failure as data, with its C(message) and the C(exit_code) that the command C(dlstack) would give.
  returned: failure
  type: dict
"""
