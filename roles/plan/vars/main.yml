---
__plan_has_work: "{{ (stack_result.plan.layers + stack_result.plan.stacks + stack_result.plan.kernels) | length > 0 }}"
