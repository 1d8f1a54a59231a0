---
- name: End the role if the playbook's plan has no JAX stack
  ansible.builtin.meta: end_role
  when: jax_plan is not none and jax_plan.stacks | length == 0

- name: Plan
  ansible.builtin.include_tasks: plan.yml
  when: jax_plan is none

# A stack is a folder under dlstack_home. catalog/frameworks/jax.yml names its packages, and files/ holds its checks.
- name: Build, check and switch to each JAX stack
  ansible.builtin.include_role:
    name: dlstack.gpu._common
    tasks_from: stack
  vars:
    _common_plan: "{{ __jax_plan }}"
  loop: "{{ __jax_plan.stacks }}"
  loop_control:
    loop_var: _common_stack
    label: "{{ _common_stack.name }}"
  when: __jax_plan.can_apply
