---
- name: Probe
  ansible.builtin.import_role:
    name: dlstack.gpu._common
    tasks_from: probe

- name: Remove the stacks
  dlstack.gpu.stack_generation:
    home: "{{ probe_result.facts.home }}"
    name: "{{ item }}"
    state: absent
  loop: "{{ [dlstack_stack_names] | flatten }}"
