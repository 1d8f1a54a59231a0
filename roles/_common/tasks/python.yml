---
# For a host whose own Python is too old for Ansible's modules. Input: _common_probed, the result of its probe.
- name: Install a private Python
  dlstack.gpu.private_python:
    home: "{{ _common_probed.facts.home }}"
  become: "{{ _common_probed.become | default(omit) }}"
  when: _common_probed.lacks_python

- name: Use the private Python  # noqa: var-naming[no-role-prefix]
  ansible.builtin.set_fact:
    ansible_python_interpreter: "{{ _common_probed.private_python }}"
  when: not (_common_probed.lacks_python and ansible_check_mode)
