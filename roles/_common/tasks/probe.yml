---
# Leaves the host's facts in probe_result. Input: _common_system, to add the state of the system layers.
- name: Probe the host  # noqa: var-naming[no-role-prefix]
  dlstack.gpu.probe:
    system: "{{ _common_system | default(false) }}"
  register: probe_result

- name: Use the private Python that the host has  # noqa: var-naming[no-role-prefix]
  ansible.builtin.set_fact:
    ansible_python_interpreter: "{{ probe_result.private_python }}"
  when: probe_result.private_python is defined and not probe_result.lacks_python
