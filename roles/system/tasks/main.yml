---
# For the roles that are used alone: applies the layers of the plan in stack_result, as the profile playbooks do.
- name: Upgrade the host's packages
  ansible.builtin.include_role:
    name: dlstack.gpu.system_upgrade
  vars:
    system_upgrade_plan: "{{ stack_result | dlstack.gpu.for_role('system_upgrade') }}"

- name: Apply swap
  ansible.builtin.include_role:
    name: dlstack.gpu.swap
  vars:
    swap_plan: "{{ stack_result | dlstack.gpu.for_role('swap') }}"

- name: Apply the driver
  ansible.builtin.include_role:
    name: dlstack.gpu.nvidia_driver
  vars:
    nvidia_driver_plan: "{{ stack_result | dlstack.gpu.for_role('nvidia_driver') }}"

- name: Apply CUDA
  ansible.builtin.include_role:
    name: dlstack.gpu.cuda_toolkit
  vars:
    cuda_toolkit_plan: "{{ stack_result | dlstack.gpu.for_role('cuda_toolkit') }}"

- name: Apply cuDNN
  ansible.builtin.include_role:
    name: dlstack.gpu.cudnn
  vars:
    cudnn_plan: "{{ stack_result | dlstack.gpu.for_role('cudnn') }}"

- name: Apply TensorRT
  ansible.builtin.include_role:
    name: dlstack.gpu.tensorrt
  vars:
    tensorrt_plan: "{{ stack_result | dlstack.gpu.for_role('tensorrt') }}"

- name: Apply the container toolkit
  ansible.builtin.include_role:
    name: dlstack.gpu.container_toolkit
  vars:
    container_toolkit_plan: "{{ stack_result | dlstack.gpu.for_role('container_toolkit') }}"
