---
- name: End the role if the playbook's plan has no container toolkit
  ansible.builtin.meta: end_role
  when: container_toolkit_plan is not none and container_toolkit_plan.layers | length == 0

- name: Plan
  ansible.builtin.include_tasks: plan.yml
  when: container_toolkit_plan is none

- name: Install
  ansible.builtin.import_tasks: install.yml
  when: __container_toolkit_layer.action == 'install'

# Never skipped, as a skipped task would overwrite the plan.
- name: Note the container toolkit's release in the plan  # noqa: var-naming[no-role-prefix]
  dlstack.gpu.layer_release:
    plan: "{{ stack_result.plan }}"
    layer: container-toolkit
    release: "{{ __container_toolkit_release }}"
  register: stack_result

- name: Configure
  ansible.builtin.import_tasks: configure.yml
  when: __container_toolkit_layer.action == 'install'

- name: Verify
  ansible.builtin.import_tasks: verify.yml
  when: __container_toolkit_layer.action in ['install', 'keep'] and __container_toolkit_plan.verify

- name: Remove
  ansible.builtin.import_tasks: remove.yml
  when: __container_toolkit_layer.action == 'remove'
