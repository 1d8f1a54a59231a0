---
- name: End the role if the playbook's plan has no cuDNN
  ansible.builtin.meta: end_role
  when: cudnn_plan is not none and cudnn_plan.layers | length == 0

- name: Plan
  ansible.builtin.include_tasks: plan.yml
  when: cudnn_plan is none

- name: Install
  ansible.builtin.import_tasks: install.yml
  when: __cudnn_layer.action == 'install'

- name: Configure
  ansible.builtin.import_tasks: configure.yml
  when: __cudnn_layer.action == 'install'

- name: Verify
  ansible.builtin.import_tasks: verify.yml
  when: __cudnn_layer.action in ['install', 'keep', 'skip'] and __cudnn_plan.verify

- name: Remove
  ansible.builtin.import_tasks: remove.yml
  when: __cudnn_layer.action == 'remove'
