---
- name: Remove the packages and files that were recorded for cuDNN
  dlstack.gpu.system_files:
    layer: cudnn
    only: "{{ __cudnn_layer.version }}"
    state: absent
  become: true
