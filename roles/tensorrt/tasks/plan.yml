---
# For the role used alone.
- name: Plan from this role's variables
  ansible.builtin.include_role:
    name: dlstack.gpu.plan
  vars:
    plan_for: tensorrt
    plan_bring_python: true

- name: Upgrade the host's packages first, if that was asked for
  ansible.builtin.include_role:
    name: dlstack.gpu.system_upgrade
  vars:
    system_upgrade_plan: "{{ stack_result | dlstack.gpu.for_role('system_upgrade') }}"

- name: Install the CUDA toolkit that it needs
  ansible.builtin.include_role:
    name: dlstack.gpu.cuda_toolkit
  vars:
    cuda_toolkit_plan: "{{ stack_result | dlstack.gpu.for_role('cuda_toolkit') }}"

- name: Install cuDNN, if this release needs it
  ansible.builtin.include_role:
    name: dlstack.gpu.cudnn
  vars:
    cudnn_plan: "{{ stack_result | dlstack.gpu.for_role('cudnn') }}"
