---
# For the role used alone.
- name: Plan from this role's variables
  ansible.builtin.include_role:
    name: dlstack.gpu.plan
  vars:
    plan_for: tensorflow
    plan_bring_python: true

- name: Apply the system layers that were asked for
  ansible.builtin.include_role:
    name: dlstack.gpu.system
  when: stack_result.plan.layers | length > 0
