---
- name: Converge
  ansible.builtin.import_playbook: dlstack.gpu.ubuntu1604
  vars:
    dlstack_hosts: containers
    dlstack_gpu: P100

- name: Check mode changes nothing
  hosts: containers
  gather_facts: false
  tasks:
    - name: Look for changes
      ansible.builtin.include_tasks: ../common/tasks/system_untouched.yml
