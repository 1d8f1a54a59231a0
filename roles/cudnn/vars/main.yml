---
__cudnn_plan: "{{ cudnn_plan or stack_result | dlstack.gpu.for_role('cudnn') }}"
__cudnn_layer: "{{ __cudnn_plan.layers[0] | default({'action': 'none'}) }}"
