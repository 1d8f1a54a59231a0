#!/usr/bin/python
# The action plugin of this name does the work, on the controller.
from __future__ import annotations

DOCUMENTATION = """
module: probe
short_description: Describe a host
description:
  - Reads the system, its GPUs and driver, and the stacks in C(dlstack_home), in one round trip.
  - It runs on Python 3.5 and later. A host with no Python is lent one, which is deleted again.
author: dlstack
extends_documentation_fragment: [dlstack.gpu.attributes.read_only]
options:
  system:
    description: Also read the state of the system layers, such as packages, kernels, swap and dlstack's ledgers.
    type: bool
    default: false
  request:
    description:
      - Variables of the request that override the play's.
      - If it is given, even empty, the request decides in place of O(system) whether the system layers are read.
    type: dict
  shared:
    description: Read the shared stacks, in C(/opt/dlstack), in place of the user's own.
    type: bool
    default: false
  others:
    description: Also read the user's overlays and the shared stacks.
    type: bool
    default: false
"""

EXAMPLES = """
- name: Probe the host
  dlstack.gpu.probe:
  register: probed

- name: List its stacks
  ansible.builtin.debug:
    msg: "{{ probed.facts.stacks | list }}"
"""

RETURN = """
facts:
  description: What was found.
  returned: success
  type: dict
  contains:
    os: {description: "The distribution's C(id), such as C(debian12), and its C(name).", type: dict}
    platform: {description: The system and the processor's architecture., type: str}
    kernel: {description: The release of the running kernel., type: str}
    glibc: {description: "glibc's version, or null.", type: str}
    colab: {description: Whether the host is a Colab runtime., type: bool}
    pci: {description: The NVIDIA GPUs on the PCI bus., type: list, elements: dict}
    module: {description: The C(version) and C(kind) of the kernel module that is loaded., type: dict}
    smi: {description: "What nvidia-smi says, or null where it is not installed.", type: dict}
    home: {description: The absolute path of the folder that holds the stacks., type: str}
    stacks: {description: The record of each stack by its name., type: dict}
    lost_kernels: {description: The stacks whose Jupyter kernel entry is gone or damaged., type: list, elements: str}
    with_kernels: {description: The paths of the stacks that have a Jupyter kernel., type: list, elements: str}
    system: {description: The state of the system layers., type: dict, returned: with O(system)}
others:
  description: The C(overlays) and the C(shared) stacks, each by its name.
  returned: with O(others)
  type: dict
shared:
  description: True.
  returned: with O(shared)
  type: bool
become:
  description: True, for the keyword C(become) of the tasks that change the shared stacks.
  returned: with O(shared), unless the task runs as root
  type: bool
lacks_python:
  description: Whether the host has no Python that can run Ansible's modules. M(dlstack.gpu.private_python) brings one.
  returned: success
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
