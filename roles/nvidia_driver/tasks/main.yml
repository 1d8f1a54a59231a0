---
- name: End the role if the playbook's plan has no driver
  ansible.builtin.meta: end_role
  when: nvidia_driver_plan is not none and nvidia_driver_plan.layers | length == 0

- name: Plan
  ansible.builtin.include_tasks: plan.yml
  when: nvidia_driver_plan is none

- name: Adopt
  ansible.builtin.include_tasks: adopt.yml
  when: __nvidia_driver_layer.action == 'adopt'

- name: Change the driver
  when: __nvidia_driver_layer.action == 'install'
  block:
    - name: Prepare for Secure Boot
      ansible.builtin.include_tasks: signing_key.yml
      when: __nvidia_driver_layer.spec.secure_boot is defined

    - name: Install
      ansible.builtin.import_tasks: install.yml

    - name: Configure
      ansible.builtin.import_tasks: configure.yml

    - name: Note the driver's release in the plan
      ansible.builtin.include_tasks: release.yml

    - name: Have the firmware trust the driver
      ansible.builtin.include_tasks: enrol.yml
      when: __nvidia_driver_layer.spec.secure_boot is defined

    - name: Start
      ansible.builtin.import_tasks: start.yml
      when: not ansible_check_mode
  always:
    - name: Resume
      ansible.builtin.import_tasks: resume.yml

- name: Verify
  ansible.builtin.import_tasks: verify.yml
  when: __nvidia_driver_layer.action in ['install', 'adopt', 'keep', 'skip'] and __nvidia_driver_plan.verify

- name: Remove
  ansible.builtin.include_tasks: remove.yml
  when: __nvidia_driver_layer.action == 'remove'
