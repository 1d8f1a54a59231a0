---
- name: End the role if the playbook's plan has no PyTorch stack
  ansible.builtin.meta: end_role
  when: pytorch_plan is not none and pytorch_plan.stacks | length == 0

- name: Plan
  ansible.builtin.include_tasks: plan.yml
  when: pytorch_plan is none

# A stack is a folder under dlstack_home. catalog/frameworks/torch.yml names its packages, and files/ holds its checks.
- name: Build, check and switch to each PyTorch stack
  ansible.builtin.include_role:
    name: dlstack.gpu._common
    tasks_from: stack
  vars:
    _common_plan: "{{ __pytorch_plan }}"
  loop: "{{ __pytorch_plan.stacks }}"
  loop_control:
    loop_var: _common_stack
    label: "{{ _common_stack.name }}"
  when: __pytorch_plan.can_apply
