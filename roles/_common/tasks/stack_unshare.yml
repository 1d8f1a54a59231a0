---
# Takes away what stack_share.yml wrote. Inputs: _common_names, of stacks that are gone, and probe_result.
- name: Remove their modules
  ansible.builtin.file:
    path: "{{ __common_modules }}/dlstack/{{ item }}"
    state: absent
  become: "{{ probe_result.become | default(omit) }}"
  loop: "{{ _common_names }}"

- name: Take the modules off the path once no shared stack is left
  ansible.builtin.file:
    path: "{{ __common_modules_script }}"
    state: absent
  become: "{{ probe_result.become | default(omit) }}"
  when: probe_result.facts.stacks | reject('in', _common_names) | list | length == 0
