from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..plugin_utils.model.plan import Plan
from ..plugin_utils.planning import summary

DOCUMENTATION = """
name: plan_lines
short_description: Write a plan as text
description: [Returns the lines that C(dlstack plan) prints.]
author: dlstack
options:
  _input: {description: A plan., type: dict, required: true}
"""

EXAMPLES = """
- name: Show the plan
  ansible.builtin.debug:
    msg: "{{ stack_result.plan | dlstack.gpu.plan_lines }}"
"""

RETURN = """
_value:
  description: The host, the driver, each system layer and each stack, with the reasons for their versions.
  type: list
  elements: str
"""


def plan_lines(plan: Plan) -> list[str]:
    return [line for line in summary.plan_lines(plan) if line]


class FilterModule:
    def filters(self) -> dict[str, Callable[..., Any]]:
        return {"plan_lines": plan_lines}
