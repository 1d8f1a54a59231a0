---
- name: Find the stacks
  ansible.builtin.import_tasks: installed.yml
  vars:
    __stack_own_only: true

- name: Make sure of root
  dlstack.gpu.require_root:
  become: "{{ stack_result.become | default(omit) }}"
  when: stack_result.shared is defined

- name: Go back to the earlier generation
  dlstack.gpu.stack_generation:
    home: "{{ stack_result.plan.home }}"
    name: "{{ item }}"
    state: previous
  become: "{{ stack_result.become | default(omit) }}"
  loop: "{{ [dlstack_stack_names] | flatten }}"

- name: Offer that generation to every user
  ansible.builtin.include_role:
    name: dlstack.gpu._common
    tasks_from: stack_share
  vars:
    _common_plan: "{{ stack_result.plan }}"
  loop: "{{ [dlstack_stack_names] | flatten }}"
  loop_control:
    loop_var: _common_name
  when: stack_result.shared is defined
