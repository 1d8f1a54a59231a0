---
__cuda_toolkit_plan: "{{ cuda_toolkit_plan or stack_result | dlstack.gpu.for_role('cuda_toolkit') }}"
__cuda_toolkit_layer: "{{ __cuda_toolkit_plan.layers[0] | default({'action': 'none'}) }}"
