---
- name: Require a host
  ansible.builtin.import_playbook: require_hosts.yml

- name: Choose versions, and change nothing
  hosts: "{{ dlstack_hosts | default('localhost') }}"
  gather_facts: false
  tasks:
    - name: Plan
      ansible.builtin.import_role:
        name: dlstack.gpu.plan
        tasks_from: solve
      vars:
        plan_request: "{{ stack_request | default({}) }}"
