---
- name: Converge
  hosts: containers
  gather_facts: false
  vars:
    dlstack_gpu: P100
    dlstack_files: "{{ users_files }}/ubuntu1604"
  roles:
    - role: dlstack.gpu.cudnn
      cudnn_source: files
  post_tasks:
    - name: Check mode changes nothing
      ansible.builtin.include_tasks: ../common/tasks/system_untouched.yml
