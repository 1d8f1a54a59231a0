---
- name: Check cuDNN
  dlstack.gpu.layer_check:
    layer: "{{ __cudnn_layer }}"
    plan: "{{ __cudnn_plan }}"
