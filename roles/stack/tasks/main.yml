---
- name: End the role if the playbook's plan has no stack without a framework's role
  ansible.builtin.meta: end_role
  when: stack_plan is not none and stack_plan.stacks | length == 0

- name: Plan, and apply what the other roles lead
  ansible.builtin.include_tasks: alone.yml
  when: stack_plan is none

- name: Build, check and switch to each stack that no framework's role leads
  ansible.builtin.include_role:
    name: dlstack.gpu._common
    tasks_from: stack
  vars:
    _common_plan: "{{ __stack_plan }}"
  loop: "{{ __stack_plan.stacks }}"
  loop_control:
    loop_var: _common_stack
    label: "{{ _common_stack.name }}"
