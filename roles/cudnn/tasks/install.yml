---
# Installs libcudnnN and its -dev package; or a tarball, into /usr/local/cudnn-VERSION-cudaX.Y.
- name: Install cuDNN from the planned source
  ansible.builtin.include_role:
    name: dlstack.gpu._common
    tasks_from: nvidia_software
  vars:
    _common_plan: "{{ __cudnn_plan }}"
    _common_layer: "{{ __cudnn_layer }}"
