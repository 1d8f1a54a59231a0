---
- name: Check {{ _common_stack.name }}
  dlstack.gpu.stack_check:
    plan: "{{ _common_plan }}"
    stack: "{{ _common_stack }}"
    inspected: true
    mend: true
    generation: "{{ __common_unproven | default(omit) }}"
  become: "{{ _common_plan.become | default(omit) }}"
  register: __common_checked
