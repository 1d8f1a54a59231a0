#!/usr/bin/python
# The action plugin of this name does the work, on the controller.
from __future__ import annotations

DOCUMENTATION = """
module: gce_vm
short_description: Create, start, stop or delete a Compute Engine VM
description:
  - Runs C(gcloud) on the controller, and keeps a record there of each VM that it creates.
  - The VM is described by the C(gce_vm_*) variables of the role C(dlstack.gpu.gce_vm), and its image suits the request
    in the play's C(dlstack_*) variables.
author: dlstack
extends_documentation_fragment: [dlstack.gpu.attributes]
attributes:
  check_mode:
    support: full
    details: It asks the cloud about the VM, and returns no RV(vm).
  diff_mode: {support: none}
options:
  state:
    description: What to do.
    type: str
    required: true
    choices:
      present: Create the VM unless it exists, and have it running.
      started: Start a VM that exists.
      reachable: Wait until SSH answers.
      stopped: Stop the VM. Its disk stays.
      absent: Delete the VM.
  timeout:
    description: The seconds to wait for SSH. It is required for V(reachable).
    type: int
"""

EXAMPLES = """
- name: Stop the VM for the night
  dlstack.gpu.gce_vm:
    state: stopped
  vars:
    gce_vm_name: paper
"""

RETURN = """
vm:
  description: The VM.
  returned: for V(present), V(started) and V(reachable), except in check mode
  type: dict
  contains:
    name: {description: Its name., type: str}
    project: {description: Its project., type: str}
    zone: {description: Its zone., type: str}
    status: {description: Its status in Compute Engine's words., type: str}
    running: {description: Whether it is up., type: bool}
    machine_type: {description: Its machine type., type: str}
    gpus: {description: How many GPUs of each kind it has., type: dict}
    spot: {description: Whether it is a Spot VM., type: bool}
    address: {description: "Its external address, or null.", type: str}
    stop_after_seconds: {description: "How long it may run before it stops by itself, or null.", type: int}
    stops_at: {description: "When it will stop by itself, or null.", type: str}
    disks: {description: The C(name) and C(size_gb) of each lasting disk., type: list, elements: dict}
log:
  description: The gcloud commands that ran, and what they printed.
  returned: once the variables have been accepted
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
