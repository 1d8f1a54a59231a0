---
- name: Converge
  hosts: containers
  gather_facts: false
  roles:
    - role: dlstack.gpu.chainer
      chainer_python: "3.8"
  post_tasks:
    - name: Check mode changes nothing
      ansible.builtin.include_tasks: ../common/tasks/untouched.yml
      when: ansible_check_mode
