---
# Installs the libnvinfer and libnvonnxparsers packages; or a tarball, into /usr/local/tensorrt-VERSION-cudaX.Y.
- name: Install TensorRT from the planned source
  ansible.builtin.include_role:
    name: dlstack.gpu._common
    tasks_from: nvidia_software
  vars:
    _common_plan: "{{ __tensorrt_plan }}"
    _common_layer: "{{ __tensorrt_layer }}"
