---
- name: Create
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Require a recent Ansible
      ansible.builtin.fail:
        msg: >-
          dlstack needs ansible-core 2.19 or later, and so Python 3.11 or later:
          python3 -m pip install molecule 'ansible-core>=2.19'
      when: ansible_version.full is version('2.19', '<')

    - name: Look for the programs that containers need
      ansible.builtin.command:
        argv: ["{{ ansible_playbook_python }}", "{{ playbook_dir }}/../../tests/hosts/prerequisites.py"]
      register: prerequisites
      changed_when: false
      failed_when: false

    - name: Say what to install
      ansible.builtin.fail:
        msg: "{{ prerequisites.stdout ~ prerequisites.stderr }}"
      when: prerequisites.rc != 0

    - name: Start the container
      ansible.builtin.command:
        argv:
          - "{{ ansible_playbook_python }}"
          - "{{ playbook_dir }}/../../tests/hosts/containers.py"
          - start
          - "{{ lookup('ansible.builtin.env', 'MOLECULE_EPHEMERAL_DIRECTORY') }}"
          - "{{ lookup('ansible.builtin.env', 'SCENARIO_IMAGE') }}"
      changed_when: true
