---
- name: Compare the plan with the installed stacks
  dlstack.gpu.stack_inspect:
    home: "{{ stack_result.plan.home }}"
    name: "{{ item.name }}"
    recipe: "{{ item.recipe }}"
    lock: "{{ item.lock }}"
    exact: "{{ item.locked | default(false) }}"
  loop: "{{ stack_result.plan.stacks }}"
  loop_control:
    label: "{{ item.name }}"
  register: __plan_found

- name: End the play for this host if they are whole
  ansible.builtin.meta: end_host
  when: __plan_found.results | rejectattr('state', '==', 'intact') | length == 0
