---
- name: Clean up
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Delete the files of the stand-in of NVIDIA's site
      ansible.builtin.file:
        path: "{{ lookup('ansible.builtin.env', 'MOLECULE_EPHEMERAL_DIRECTORY', default=undef()) }}/nvidia"
        state: absent
