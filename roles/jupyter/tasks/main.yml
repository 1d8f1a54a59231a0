---
- name: End the role if the playbook's plan leaves it no kernel to add or remove
  ansible.builtin.meta: end_role
  when: jupyter_plan is not none and (__jupyter_names | length == 0 or not jupyter_plan.can_apply | default(false))

- name: Look for stacks
  ansible.builtin.include_role:
    name: dlstack.gpu._common
    tasks_from: probe
  vars:
    _common_shared: "{{ dlstack_shared | default(false) }}"
  when: jupyter_plan is none

# An entry is ~/.local/share/jupyter/kernels/dlstack-NAME/kernel.json or, for a shared stack, in /usr/local/share.
- name: Update the Jupyter kernels
  dlstack.gpu.jupyter_kernel:
    home: "{{ jupyter_plan.home if jupyter_plan is not none else probe_result.facts.home }}"
    name: "{{ item }}"
    state: "{{ jupyter_state }}"
    shared: "{{ __jupyter_place.shared is defined }}"
  become: "{{ __jupyter_place.become | default(omit) }}"
  loop: "{{ __jupyter_names }}"
