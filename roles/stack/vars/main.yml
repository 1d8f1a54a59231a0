---
__stack_plan: "{{ stack_plan or stack_result | dlstack.gpu.for_role('stack') }}"
