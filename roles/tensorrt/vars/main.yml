---
__tensorrt_plan: "{{ tensorrt_plan or stack_result | dlstack.gpu.for_role('tensorrt') }}"
__tensorrt_layer: "{{ __tensorrt_plan.layers[0] | default({'action': 'none'}) }}"
