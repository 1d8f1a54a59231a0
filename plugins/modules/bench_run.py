#!/usr/bin/python
# The action plugin of this name does the work, on the controller.
from __future__ import annotations

DOCUMENTATION = """
module: bench_run
short_description: Run the benchmark in its stack
description:
  - Times a model with ONNX Runtime and, where the stack has it, with TensorRT. It fails if one of its checks does.
  - The model is C(dlstack_bench_model), a file on the controller that is copied to the host for the task, or else a
    built-in ResNet-50. C(dlstack_bench_batch) and C(dlstack_bench_shape) set the size of its inputs.
author: dlstack
extends_documentation_fragment: [dlstack.gpu.attributes]
attributes:
  check_mode:
    support: partial
    details: It changes nothing and runs all the same, so the stack must be installed.
  diff_mode:
    support: N/A
    details: It changes nothing in any mode.
options:
  plan:
    description: The plan for the request of M(dlstack.gpu.bench_request). Its one stack must be installed.
    type: dict
    required: true
"""

EXAMPLES = """
- name: Time a model
  dlstack.gpu.bench_run:
    plan: "{{ stack_result.plan }}"
  vars:
    dlstack_bench_model: model.onnx
    dlstack_bench_batch: 8
"""

RETURN = """
checks:
  description: The verdicts. The task fails if any has the status C(failed).
  returned: when the benchmark ran
  type: list
  elements: dict
  contains:
    name: {description: The check's name., type: str}
    device: {description: Whether it is a check of the C(cpu) or the C(gpu)., type: str}
    status: {description: "C(passed), C(failed) or C(skipped).", type: str}
    detail: {description: What the check found., type: str}
    stack: {description: The stack that was checked., type: str}
    measured: {description: The figures of a check that timed something., type: dict}
log:
  description: The commands that ran and what they printed, with passwords in URLs masked.
  returned: when the benchmark ran
  type: str
error:
  description: The failure as data, with its C(message) and the C(exit_code) that the command C(dlstack) would give.
  returned: failure
  type: dict
"""
