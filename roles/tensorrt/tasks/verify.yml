---
- name: Check TensorRT
  dlstack.gpu.layer_check:
    layer: "{{ __tensorrt_layer }}"
    plan: "{{ __tensorrt_plan }}"
