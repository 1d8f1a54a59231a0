from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..plugin_utils.model.plan import RunPlan
from ..plugin_utils.planning.roles import slice_for

DOCUMENTATION = """
name: for_role
short_description: Give a role its slice of the plan
description:
  - Returns the plan with only the system layers and stacks that one role applies.
  - A role that is given its slice neither probes the host nor chooses a version.
author: dlstack
positional: role
options:
  _input: {description: What the role C(plan) left in C(stack_result)., type: dict, required: true}
  role: {description: The role's name without the collection's., type: str, required: true}
"""

EXAMPLES = """
- name: Plan once, and apply only the driver
  hosts: all
  roles:
    - role: dlstack.gpu.plan
      plan_profile: server
    - role: dlstack.gpu.nvidia_driver
      nvidia_driver_plan: "{{ stack_result | dlstack.gpu.for_role('nvidia_driver') }}"
"""

RETURN = """
_value:
  description: The slice. Its C(layers), C(stacks) and C(kernels) are empty if the role has nothing to do.
  type: dict
"""


def for_role(result: dict[str, Any], role: str) -> RunPlan | dict[str, list[str]]:
    # There is no plan where the tags select none of our roles.
    return slice_for(result["plan"], role) if "plan" in result else {"layers": [], "stacks": [], "kernels": []}


class FilterModule:
    def filters(self) -> dict[str, Callable[..., Any]]:
        return {"for_role": for_role}
