#!/usr/bin/python
# The action plugin of this name does the work, on the controller.
from __future__ import annotations

DOCUMENTATION = """
module: layer_release
short_description: Put a system layer's exact release into a plan
description:
  - A plan names the newest release in the catalog, and a repository or its mirror may have another. This returns the
    plan with the one that was installed. It does not contact the host.
author: dlstack
extends_documentation_fragment: [dlstack.gpu.attributes.read_only]
options:
  plan:
    description: The plan.
    type: dict
    required: true
  layer:
    description: The layer's name.
    type: str
    required: true
  release:
    description: >-
      The C(release) that M(dlstack.gpu.apt) returned, or the C(driver_version) of M(dlstack.gpu.driver). Without one,
      the plan stays as it is.
    type: str
"""

EXAMPLES = """
- name: Note the release that was installed
  dlstack.gpu.layer_release:
    plan: "{{ stack_result.plan }}"
    layer: container-toolkit
    release: "{{ installed.release }}"
  register: stack_result
"""

RETURN = """
plan:
  description: The plan, with that release as the layer's version.
  returned: success
  type: dict
"""
