---
- name: End the role if the playbook's plan has no upgrade
  ansible.builtin.meta: end_role
  when: system_upgrade_plan is not none and system_upgrade_plan.layers | length == 0

- name: Plan
  ansible.builtin.include_role:
    name: dlstack.gpu.plan
  vars:
    plan_request:
      dlstack_system_upgrade: true
      dlstack_system_only: true
      dlstack_system: []
      dlstack_adopt: false
      dlstack_desktop: false
    plan_role_variables: false
    plan_bring_python: true
  when: system_upgrade_plan is none

- name: Let the GPU jobs end
  dlstack.gpu.idle_gpus:
  become: true
  when: dlstack_wait | default(false) | bool

- name: Upgrade the host's packages
  dlstack.gpu.apt:
    layer: upgrade
    archive: "{{ __system_upgrade_plan.archive }}"
    upgrade: true
  become: true
  register: system_upgrade_result
  when: __system_upgrade_plan.can_apply

- name: Reboot where that is owed, unless the driver's role is going to
  ansible.builtin.include_role:
    name: dlstack.gpu._common
    tasks_from: reboot
  vars:
    _common_reasons: ["{{ system_upgrade_result.reboot }}"]
  when: system_upgrade_result.reboot is defined and not __system_upgrade_plan.shares_reboot and not ansible_check_mode
