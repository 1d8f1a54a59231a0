---
- name: Probe
  ansible.builtin.import_role:
    name: dlstack.gpu._common
    tasks_from: probe
  vars:
    _common_shared: "{{ dlstack_shared | default(false) }}"

- name: Delete caches and old generations
  dlstack.gpu.stack_clean:
    home: "{{ probe_result.facts.home }}"
    keep_previous: "{{ dlstack_keep_previous | default(false) }}"
  become: "{{ probe_result.become | default(omit) }}"
  when: not probe_result.lacks_python
