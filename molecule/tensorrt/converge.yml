---
- name: Converge
  hosts: containers
  gather_facts: false
  vars:
    dlstack_gpu: T4
  roles:
    - role: dlstack.gpu.tensorrt
      tensorrt_version: "10.14"
      tensorrt_cuda: "12.6"
  post_tasks:
    - name: Check mode changes nothing
      ansible.builtin.include_tasks: ../common/tasks/system_untouched.yml
