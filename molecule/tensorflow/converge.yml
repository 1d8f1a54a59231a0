---
- name: Converge
  hosts: containers
  gather_facts: false
  roles:
    - role: dlstack.gpu.tensorflow
      tensorflow_version: "2.15.1"
  post_tasks:
    - name: Check mode changes nothing
      ansible.builtin.include_tasks: ../common/tasks/untouched.yml
      when: ansible_check_mode
