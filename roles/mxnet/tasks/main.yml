---
- name: End the role if the playbook's plan has no MXNet stack
  ansible.builtin.meta: end_role
  when: mxnet_plan is not none and mxnet_plan.stacks | length == 0

- name: Plan
  ansible.builtin.include_tasks: plan.yml
  when: mxnet_plan is none

# A stack is a folder under dlstack_home. catalog/frameworks/mxnet.yml names its packages, and files/ holds its checks.
- name: Build, check and switch to each MXNet stack
  ansible.builtin.include_role:
    name: dlstack.gpu._common
    tasks_from: stack
  vars:
    _common_plan: "{{ __mxnet_plan }}"
  loop: "{{ __mxnet_plan.stacks }}"
  loop_control:
    loop_var: _common_stack
    label: "{{ _common_stack.name }}"
  when: __mxnet_plan.can_apply
