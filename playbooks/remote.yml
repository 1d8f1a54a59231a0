---
- name: Do what server.yml does
  ansible.builtin.import_playbook: server.yml
