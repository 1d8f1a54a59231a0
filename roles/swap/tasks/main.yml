---
- name: End the role if the playbook's plan has no swap file
  ansible.builtin.meta: end_role
  when: swap_plan is not none and swap_plan.layers | length == 0

- name: Plan
  ansible.builtin.include_tasks: plan.yml
  when: swap_plan is none

- name: Install
  ansible.builtin.import_tasks: install.yml
  when: __swap_layer.action == 'install'

- name: Verify
  ansible.builtin.import_tasks: verify.yml
  when: __swap_layer.action in ['install', 'keep', 'skip'] and __swap_plan.verify

- name: Remove
  ansible.builtin.import_tasks: remove.yml
  when: __swap_layer.action == 'remove'
