---
# Installs cuda-toolkit-X-Y or the distribution's nvidia-cuda-toolkit, and g++; or a runfile, into /usr/local/cuda-X.Y.
- name: Install CUDA from the planned source
  ansible.builtin.include_role:
    name: dlstack.gpu._common
    tasks_from: nvidia_software
  vars:
    _common_plan: "{{ __cuda_toolkit_plan }}"
    _common_layer: "{{ __cuda_toolkit_layer }}"
