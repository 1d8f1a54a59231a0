---
- name: Fetch the installers
  dlstack.gpu.host_tools:
    home: "{{ _common_plan.home }}"
    stack: "{{ _common_stack }}"
  become: "{{ _common_plan.become | default(omit) }}"

- name: Fill the cache folder from {{ _common_stack.name }}
  dlstack.gpu.stack_build:
    home: "{{ _common_plan.home }}"
    name: "{{ _common_stack.name }}"
    stack: "{{ _common_stack }}"
    step: archive
  become: "{{ _common_plan.become | default(omit) }}"
