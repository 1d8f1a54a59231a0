---
- name: Refuse to be used directly
  ansible.builtin.fail:
    msg: dlstack.gpu._common holds steps that the other roles share. Use one of those.
