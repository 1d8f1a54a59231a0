---
# Later plays get dlstack_nvidia_url (also as nvidia_site), dlstack_catalog and users_files.
# With SCENARIO_REAL_NVIDIA=1 they get none of these, and `molecule converge` uses the real site.
- name: Stand in for NVIDIA's site
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Build and serve it
      ansible.builtin.command:
        argv:
          - "{{ ansible_playbook_python }}"
          - -m
          - support.nvidia.site
          - "{{ lookup('ansible.builtin.env', 'MOLECULE_EPHEMERAL_DIRECTORY') }}"
        chdir: "{{ playbook_dir }}/../../tests"
      changed_when: true
      when: not lookup('ansible.builtin.env', 'SCENARIO_REAL_NVIDIA')
