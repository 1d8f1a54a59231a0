---
- name: Probe
  ansible.builtin.import_role:
    name: dlstack.gpu._common
    tasks_from: probe

- name: Delete caches and old generations
  dlstack.gpu.stack_clean:
    home: "{{ probe_result.facts.home }}"
    keep_previous: "{{ dlstack_keep_previous | default(false) }}"
  when: not probe_result.lacks_python
