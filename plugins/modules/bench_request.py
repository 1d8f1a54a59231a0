#!/usr/bin/python
# The action plugin of this name does the work, on the controller.
from __future__ import annotations

DOCUMENTATION = """
module: bench_request
short_description: Write the request for the benchmark's stack
description:
  - Checks the C(dlstack_bench_*) variables, and returns the request for a stack named C(dlstack-bench).
  - That stack has ONNX Runtime, and also TensorRT if the host has a GPU or C(dlstack_bench_tensorrt) is set.
author: dlstack
extends_documentation_fragment: [dlstack.gpu.attributes.read_only]
options:
  facts:
    description: The host's facts, as M(dlstack.gpu.probe) or M(dlstack.gpu.plan) returned them.
    type: dict
    required: true
"""

EXAMPLES = """
- name: Ask for the benchmark's stack
  dlstack.gpu.bench_request:
    facts: "{{ probed.facts }}"
  register: bench

- name: Plan it
  dlstack.gpu.plan:
    request: "{{ bench.request }}"
    role_variables: false
"""

RETURN = """
request:
  description: The C(dlstack_*) variables that make the stack, whatever else the inventory asks for.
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
