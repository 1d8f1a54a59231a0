---
- name: Converge
  hosts: containers
  gather_facts: false
  vars:
    dlstack_home: ~/my stacks
    dlstack_stacks:
      old: {specs: [python==3.5], with: [six]}
  roles: [dlstack.gpu.stack]
  post_tasks:
    - name: Check mode changes nothing
      ansible.builtin.include_tasks: ../common/tasks/untouched.yml
      when: ansible_check_mode
