---
# For the role used alone.
- name: Plan from this role's variables
  ansible.builtin.include_role:
    name: dlstack.gpu.plan
  vars:
    plan_for: container_toolkit
    plan_bring_python: true

- name: Upgrade the host's packages first, if that was asked for
  ansible.builtin.include_role:
    name: dlstack.gpu.system_upgrade
  vars:
    system_upgrade_plan: "{{ stack_result | dlstack.gpu.for_role('system_upgrade') }}"
