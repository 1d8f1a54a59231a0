---
- name: Put the container in the playbook's group
  hosts: containers
  gather_facts: false
  tasks:
    - name: Join the group server
      ansible.builtin.group_by:
        key: server
      changed_when: false

- name: Converge
  ansible.builtin.import_playbook: dlstack.gpu.server
  vars:
    dlstack_gpu: T4
    dlstack_skip_stacks: true
    nvidia_driver_module: proprietary
    cuda_toolkit_version: "12.4"

- name: Look at what the playbook did
  hosts: containers
  gather_facts: false
  tasks:
    - name: Find that check mode changed nothing
      ansible.builtin.include_tasks: ../common/tasks/system_untouched.yml
