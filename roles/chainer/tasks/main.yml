---
- name: End the role if the playbook's plan has no Chainer stack
  ansible.builtin.meta: end_role
  when: chainer_plan is not none and chainer_plan.stacks | length == 0

- name: Plan
  ansible.builtin.include_tasks: plan.yml
  when: chainer_plan is none

# A stack is a folder under dlstack_home. catalog/frameworks/chainer.yml names its packages, and files/ holds its checks.
- name: Build, check and switch to each Chainer stack
  ansible.builtin.include_role:
    name: dlstack.gpu._common
    tasks_from: stack
  vars:
    _common_plan: "{{ __chainer_plan }}"
  loop: "{{ __chainer_plan.stacks }}"
  loop_control:
    loop_var: _common_stack
    label: "{{ _common_stack.name }}"
  when: __chainer_plan.can_apply
