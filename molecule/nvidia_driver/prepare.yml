---
- name: Stand in for NVIDIA's site
  ansible.builtin.import_playbook: ../common/nvidia_site.yml

- name: Prepare
  hosts: containers
  gather_facts: false
  tasks:
    - name: Note the packages and settings of the bare host
      ansible.builtin.shell: dpkg-query -W > ~/packages && find /etc/apt /usr/share/keyrings -type f > ~/settings
      changed_when: true
