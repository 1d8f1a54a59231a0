---
- name: End the role if the playbook's plan has no TensorFlow stack
  ansible.builtin.meta: end_role
  when: tensorflow_plan is not none and tensorflow_plan.stacks | length == 0

- name: Plan
  ansible.builtin.include_tasks: plan.yml
  when: tensorflow_plan is none

# A stack is a folder under dlstack_home. catalog/frameworks/tensorflow.yml names its packages, and files/ holds its checks.
- name: Build, check and switch to each TensorFlow stack
  ansible.builtin.include_role:
    name: dlstack.gpu._common
    tasks_from: stack
  vars:
    _common_plan: "{{ __tensorflow_plan }}"
  loop: "{{ __tensorflow_plan.stacks }}"
  loop_control:
    loop_var: _common_stack
    label: "{{ _common_stack.name }}"
  when: __tensorflow_plan.can_apply
