---
- name: Probe the host and change the saved request
  dlstack.gpu.plan:
    change: true
  register: __stack_changed

- name: Resolve packages
  dlstack.gpu.resolve:
    plan: "{{ __stack_changed.plan }}"
    facts: "{{ __stack_changed.facts }}"
  become: "{{ __stack_changed.become | default(omit) }}"
  register: stack_result

- name: Use the private Python that the host has
  ansible.builtin.include_role:
    name: dlstack.gpu._common
    tasks_from: python
  vars:
    _common_probed: "{{ __stack_changed }}"
  when: __stack_changed.private_python is defined

- name: Build, check and switch to the changed stack
  ansible.builtin.include_role:
    name: dlstack.gpu._common
    tasks_from: stack
  vars:
    _common_plan: "{{ stack_result.plan }}"
    _common_stack: "{{ stack_result.plan.stacks[0] }}"
  when: stack_result.plan.can_apply
