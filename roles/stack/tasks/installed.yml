---
- name: Read the installed stacks
  dlstack.gpu.plan:
    installed: "{{ dlstack_stack_names | default([]) }}"
    own_only: "{{ __stack_own_only | default(false) }}"
    system: "{{ __stack_with_layers | default(false) }}"
  register: stack_result

- name: Use the private Python that the host has
  ansible.builtin.include_role:
    name: dlstack.gpu._common
    tasks_from: python
  vars:
    _common_probed: "{{ stack_result }}"
  when: stack_result.private_python is defined and not stack_result.lacks_python
