---
- name: List the home folder
  ansible.builtin.command: ls -A
  register: home
  changed_when: false
  check_mode: false

- name: Assert that check mode left nothing there
  ansible.builtin.assert:
    that: home.stdout_lines | difference(['.ansible', '.bash_logout', '.bashrc', '.profile']) == []
