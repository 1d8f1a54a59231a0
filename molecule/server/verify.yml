---
- name: Verify
  hosts: containers
  gather_facts: false
  tasks:
    - name: Find the kind of module that was asked for
      ansible.builtin.shell: /sbin/modinfo -F license /lib/modules/*/updates/dkms/nvidia.ko
      register: module
      changed_when: false
      failed_when: module.stdout != 'NVIDIA'

    - name: Find the toolkit that was asked for in a login's environment
      ansible.builtin.command: bash -lc 'command -v nvcc'
      register: nvcc
      changed_when: false
      failed_when: nvcc.stdout != '/usr/local/cuda-12.4/bin/nvcc'

- name: Remove the toolkit with the same playbook
  ansible.builtin.import_playbook: dlstack.gpu.server
  vars:
    dlstack_hosts: containers
    dlstack_gpu: T4
    dlstack_skip_stacks: true
    cuda_toolkit_state: absent

- name: Verify the removal
  hosts: containers
  gather_facts: false
  tasks:
    - name: Find the driver alone, with no toolkit and no stack
      ansible.builtin.shell: ls -d /var/lib/dlstack/*.json /usr/local/cuda* .local/share/dlstack/stacks/*
      register: left
      changed_when: false
      failed_when: left.stdout_lines != ['/var/lib/dlstack/driver.json']
