---
# The next check overwrites the result that holds the stack.
- name: Take the mended {{ _common_stack.name }}
  ansible.builtin.set_fact:
    __common_mended: "{{ __common_checked.mended }}"

- name: Bring the stack to that
  ansible.builtin.include_tasks: stack.yml
  vars:
    _common_stack: "{{ __common_mended }}"
