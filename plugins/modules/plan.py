#!/usr/bin/python
# The action plugin of this name does the work, on the controller.
from __future__ import annotations

DOCUMENTATION = """
module: plan
short_description: Choose the versions for a host
description:
  - Reads the request from the play's C(dlstack_*) variables and those of the roles, probes the host, and chooses the
    driver, the system layers and the stacks. It asks no package source.
  - It fails with the reason, and with what would work, if nothing satisfies the request.
  - The role C(dlstack.gpu.plan) follows it with M(dlstack.gpu.preflight) and M(dlstack.gpu.resolve).
author: dlstack
extends_documentation_fragment: [dlstack.gpu.attributes.read_only]
options:
  request:
    description: Variables of the request that override the play's, such as C(dlstack_specs).
    type: dict
  profile:
    description: The profile for a host that has no C(dlstack_profile).
    type: str
  role:
    description: Plan only what this role does when it is used alone. Give its name without the collection's.
    type: str
  role_variables:
    description: Whether the roles' variables, such as C(pytorch_version), are part of the request.
    type: bool
    default: true
  follow_tags:
    description: Leave out the work of the play's roles that C(--tags) or C(--skip-tags) leave out.
    type: bool
    default: false
  installed:
    description: Choose nothing, and describe these stacks, overlays or shared stacks. An empty list means all of them.
    type: list
    elements: str
  own_only:
    description: With O(installed), refuse the name of an overlay, or of a shared stack without C(dlstack_shared).
    type: bool
    default: false
  change:
    description: Plan the saved request of C(dlstack_stack_names), with C(dlstack_add) and less C(dlstack_drop).
    type: bool
    default: false
  system:
    description: With O(installed), also describe the system layers that dlstack has installed.
    type: bool
    default: false
  facts:
    description: Facts that M(dlstack.gpu.probe) returned. Unless C(dlstack_shared) is set, the host is not probed.
    type: dict
"""

EXAMPLES = """
- name: Plan PyTorch 1.7.1 for a server
  dlstack.gpu.plan:
    profile: server
    request:
      dlstack_specs: [torch==1.7.1]
  register: planned

- name: Show the plan
  ansible.builtin.debug:
    msg: "{{ planned.plan | dlstack.gpu.plan_lines }}"
"""

RETURN = """
plan:
  description: All that was decided for the host. Its other keys are for the roles, and may change.
  returned: unless the tags select none of dlstack's roles
  type: dict
  contains:
    os: {description: The distribution., type: str}
    home: {description: The folder that holds the stacks., type: str}
    gpus: {description: The C(name) and C(capability) of each GPU that was planned for., type: list, elements: dict}
    gpu_found: {description: Whether the host really has a GPU., type: bool}
    driver: {description: "The driver's C(action), C(branch), C(module) and C(version).", type: dict}
    layers: {description: The system layers in the order in which they are applied., type: list, elements: dict}
    stacks:
      description: The stacks, each with its C(name), C(versions), C(known_faults) and C(recipe).
      type: list
      elements: dict
    notes: {description: Remarks on the choices., type: list, elements: str}
facts:
  description: The host's facts, as M(dlstack.gpu.probe) returns them.
  returned: with RV(plan)
  type: dict
applies:
  description: Whether any role will apply the plan. It is false where the tags select none.
  returned: without O(installed)
  type: bool
without_nvidia:
  description: The C(plan) or the C(refusal) that holds if the host cannot reach NVIDIA's site.
  returned: when a system layer comes from there
  type: dict
lacks_python:
  description: Whether the host has no Python that can run Ansible's modules. M(dlstack.gpu.private_python) brings one.
  returned: with RV(plan)
  type: bool
private_python:
  description: Where dlstack's own Python is or would be, quoted for C(ansible_python_interpreter).
  returned: when the host's own Python is missing or too old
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
