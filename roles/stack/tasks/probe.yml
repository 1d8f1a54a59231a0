---
- name: Probe the host
  dlstack.gpu.probe:
    request: "{{ __stack_probe_for.request | default(omit) }}"
    system: "{{ __stack_probe_for.system | default(false) }}"
    version: "{{ __stack_probe_for.version | default(omit) }}"
  register: __stack_probed

- name: Use the private Python  # noqa: var-naming[no-role-prefix]
  ansible.builtin.set_fact:
    ansible_python_interpreter: "{{ __stack_probed.private_python }}"
  when: __stack_probed.private_python is defined and not __stack_probed.lacks_python
