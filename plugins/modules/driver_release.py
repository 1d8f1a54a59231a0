#!/usr/bin/python
# The action plugin of this name does the work, on the controller.
from __future__ import annotations

DOCUMENTATION = """
module: driver_release
short_description: Put the driver's exact release into a plan
description:
  - A plan is made before apt chooses a release within the driver's branch. This returns the plan with the release that
    was built. It does not contact the host.
author: dlstack
extends_documentation_fragment: [dlstack.gpu.attributes.read_only]
options:
  plan:
    description: The plan.
    type: dict
    required: true
  release:
    description: The C(driver_version) that M(dlstack.gpu.driver) returned. Without one, the plan stays as it is.
    type: str
"""

EXAMPLES = """
- name: Note the release that was built
  dlstack.gpu.driver_release:
    plan: "{{ stack_result.plan }}"
    release: "{{ compiled.driver_version }}"
  register: stack_result
"""

RETURN = """
plan:
  description: The plan, with that release as the driver's version.
  returned: success
  type: dict
"""
