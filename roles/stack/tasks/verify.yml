---
- name: Find the stacks
  ansible.builtin.import_tasks: installed.yml
  vars:
    __stack_with_layers: true

- name: Stop where there is nothing to verify
  ansible.builtin.fail:
    msg: There are no stacks in {{ stack_result.plan.home }}. Make one with `dlstack run`.
  when: stack_result.plan.stacks | length == 0 and stack_result.plan.layers | length == 0

- name: Check the system layers
  ansible.builtin.include_role:
    name: dlstack.gpu.system
  when: stack_result.plan.layers | length > 0

# Anyone may check a shared stack. With dlstack_shared, root does, and so can record the pass.
- name: Make sure of root
  dlstack.gpu.require_root:
  become: "{{ stack_result.become | default(omit) }}"
  when: stack_result.shared is defined

- name: Check the stacks
  dlstack.gpu.stack_check:
    plan: "{{ stack_result.plan }}"
    stack: "{{ item }}"
  become: "{{ stack_result.become | default(omit) }}"
  loop: "{{ stack_result.plan.stacks | rejectattr('hidden', 'defined') }}"
  loop_control:
    label: "{{ item.name }}"
