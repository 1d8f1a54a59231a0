---
- name: Prepare
  hosts: containers
  gather_facts: false
  tasks:
    - name: Log in over SSH
      ansible.builtin.raw: "true"
      changed_when: false
