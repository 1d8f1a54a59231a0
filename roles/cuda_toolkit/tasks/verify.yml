---
- name: Check CUDA
  dlstack.gpu.layer_check:
    layer: "{{ __cuda_toolkit_layer }}"
    plan: "{{ __cuda_toolkit_plan }}"
