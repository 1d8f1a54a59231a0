---
- name: Destroy
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Remove the container
      ansible.builtin.command:
        argv:
          - "{{ ansible_playbook_python }}"
          - "{{ playbook_dir }}/../../tests/hosts/containers.py"
          - stop
          - "{{ lookup('ansible.builtin.env', 'MOLECULE_EPHEMERAL_DIRECTORY') }}"
      changed_when: true
