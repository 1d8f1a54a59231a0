---
- name: Remove the packages and files that were recorded for CUDA
  dlstack.gpu.system_files:
    layer: cuda
    only: "{{ __cuda_toolkit_layer.version }}"
    state: absent
  become: true
