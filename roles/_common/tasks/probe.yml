---
# Leaves the host's facts in probe_result. Inputs: _common_system, to add the state of the system layers;
# _common_others, to add the overlays and shared stacks; and _common_shared, for tasks that change the shared stacks.
- name: Probe the host  # noqa: var-naming[no-role-prefix]
  dlstack.gpu.probe:
    system: "{{ _common_system | default(false) }}"
    others: "{{ _common_others | default(false) }}"
    shared: "{{ _common_shared | default(false) }}"
  register: probe_result

- name: Use the private Python that the host has  # noqa: var-naming[no-role-prefix]
  ansible.builtin.set_fact:
    ansible_python_interpreter: "{{ probe_result.private_python }}"
  when: probe_result.private_python is defined and not probe_result.lacks_python

- name: Make sure of root
  dlstack.gpu.require_root:
  become: "{{ probe_result.become | default(omit) }}"
  when: probe_result.shared is defined
