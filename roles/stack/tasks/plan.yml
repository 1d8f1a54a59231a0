---
- name: Choose versions, and go no further
  ansible.builtin.include_role:
    name: dlstack.gpu.plan
    tasks_from: solve
  vars:
    plan_request: "{{ stack_request }}"
