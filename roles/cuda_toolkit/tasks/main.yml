---
- name: End the role if the playbook's plan has no CUDA
  ansible.builtin.meta: end_role
  when: cuda_toolkit_plan is not none and cuda_toolkit_plan.layers | length == 0

- name: Plan
  ansible.builtin.include_tasks: plan.yml
  when: cuda_toolkit_plan is none

- name: Install
  ansible.builtin.import_tasks: install.yml
  when: __cuda_toolkit_layer.action == 'install'

- name: Configure
  ansible.builtin.import_tasks: configure.yml
  when: __cuda_toolkit_layer.action == 'install'

- name: Verify
  ansible.builtin.import_tasks: verify.yml
  when: __cuda_toolkit_layer.action in ['install', 'keep', 'skip'] and __cuda_toolkit_plan.verify

- name: Remove
  ansible.builtin.import_tasks: remove.yml
  when: __cuda_toolkit_layer.action == 'remove'
