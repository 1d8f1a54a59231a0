---
- name: End the role if the playbook's plan has no driver
  ansible.builtin.meta: end_role
  when: nvidia_driver_plan is not none and nvidia_driver_plan.layers | length == 0

- name: Plan
  ansible.builtin.include_tasks: plan.yml
  when: nvidia_driver_plan is none

- name: Install
  ansible.builtin.import_tasks: install.yml
  when: __nvidia_driver_layer.action == 'install'

- name: Configure
  ansible.builtin.import_tasks: configure.yml
  when: __nvidia_driver_layer.action == 'install'

# Never skipped, as a skipped task would overwrite the plan.
- name: Note the driver's release in the plan  # noqa: var-naming[no-role-prefix]
  dlstack.gpu.driver_release:
    plan: "{{ stack_result.plan }}"
    release: "{{ __nvidia_driver_compiled.driver_version | default(none) }}"
  register: stack_result

- name: Start
  ansible.builtin.import_tasks: start.yml
  when: __nvidia_driver_layer.action == 'install' and not ansible_check_mode

- name: Verify
  ansible.builtin.import_tasks: verify.yml
  when: __nvidia_driver_layer.action in ['install', 'keep', 'skip'] and __nvidia_driver_plan.verify

- name: Remove
  ansible.builtin.import_tasks: remove.yml
  when: __nvidia_driver_layer.action == 'remove'
