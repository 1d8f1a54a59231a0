---
- name: Converge
  ansible.builtin.import_playbook: dlstack.gpu.local
  vars:
    dlstack_hosts: containers
    pytorch_version: "1.13.1"
    pytorch_source: conda-forge
    pytorch_name: paper
    pytorch_with: [dominate]

- name: Look at what the playbook did
  hosts: containers
  gather_facts: false
  tasks:
    - name: Find that check mode changed nothing
      ansible.builtin.include_tasks: ../common/tasks/untouched.yml
      when: ansible_check_mode
