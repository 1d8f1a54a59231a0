---
- name: Create
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Start the container
      ansible.builtin.command:
        argv:
          - "{{ ansible_playbook_python }}"
          - "{{ playbook_dir }}/../../tests/hosts/containers.py"
          - start
          - "{{ lookup('ansible.builtin.env', 'MOLECULE_EPHEMERAL_DIRECTORY') }}"
          - "{{ lookup('ansible.builtin.env', 'SCENARIO_IMAGE') }}"
      changed_when: true
