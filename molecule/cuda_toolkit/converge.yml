---
- name: Converge
  hosts: containers
  gather_facts: false
  vars:
    dlstack_gpu: V100
    dlstack_accept_eula: true
  roles:
    - role: dlstack.gpu.cuda_toolkit
      cuda_toolkit_version: "9.1"
  post_tasks:
    - name: Check mode changes nothing
      ansible.builtin.include_tasks: ../common/tasks/system_untouched.yml
