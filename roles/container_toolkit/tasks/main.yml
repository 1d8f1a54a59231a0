---
- name: End the role if the playbook's plan has no container toolkit
  ansible.builtin.meta: end_role
  when: container_toolkit_plan is not none and container_toolkit_plan.layers | length == 0
