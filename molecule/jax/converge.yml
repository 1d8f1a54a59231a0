---
- name: Converge
  hosts: containers
  gather_facts: false
  roles:
    - role: dlstack.gpu.jax
      jax_name: xla
  post_tasks:
    - name: Check mode changes nothing
      ansible.builtin.include_tasks: ../common/tasks/untouched.yml
      when: ansible_check_mode
