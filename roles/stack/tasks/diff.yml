---
- name: Probe
  ansible.builtin.import_role:
    name: dlstack.gpu._common
    tasks_from: probe
  vars:
    _common_system: true

- name: Compare the host with its plan
  dlstack.gpu.drift:
    facts: "{{ probe_result.facts }}"
    can_inspect: "{{ not probe_result.lacks_python }}"
  register: stack_result
