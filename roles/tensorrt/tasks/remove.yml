---
- name: Remove the packages and files that were recorded for TensorRT
  dlstack.gpu.system_files:
    layer: tensorrt
    only: "{{ __tensorrt_layer.version }}"
    state: absent
  become: true
