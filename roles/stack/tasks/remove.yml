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
    force: "{{ dlstack_force_remove | default(false) }}"
    discard_files: "{{ dlstack_discard_files | default(false) }}"
  loop: "{{ [dlstack_stack_names] | flatten }}"
  register: __stack_removed
