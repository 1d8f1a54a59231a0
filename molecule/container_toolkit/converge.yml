---
- name: Converge
  hosts: containers
  gather_facts: false
  roles:
    - role: dlstack.gpu.container_toolkit
      container_toolkit_version: "1.17.8"
  post_tasks:
    - name: Check mode changes nothing
      ansible.builtin.include_tasks: ../common/tasks/system_untouched.yml
