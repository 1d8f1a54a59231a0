---
__swap_plan: "{{ swap_plan or stack_result | dlstack.gpu.for_role('swap') }}"
__swap_layer: "{{ __swap_plan.layers[0] | default({'action': 'none'}) }}"
