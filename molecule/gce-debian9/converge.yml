---
- name: Converge
  ansible.builtin.import_playbook: dlstack.gpu.gce
  vars:
    dlstack_hosts: containers
    dlstack_profile: gce-debian9
    dlstack_gpu: T4
    dlstack_accept_eula: true

- name: Check mode changes nothing
  hosts: containers
  gather_facts: false
  tasks:
    - name: Look for changes
      ansible.builtin.include_tasks: ../common/tasks/system_untouched.yml
