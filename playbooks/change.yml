---
- name: Require a host
  ansible.builtin.import_playbook: require_hosts.yml

- name: Add dlstack_add to the stack in dlstack_stack_names, and drop dlstack_drop from it
  hosts: "{{ dlstack_hosts | default('localhost') }}"
  gather_facts: false
  tasks:
    - name: Change
      ansible.builtin.import_role:
        name: dlstack.gpu.stack
        tasks_from: change
