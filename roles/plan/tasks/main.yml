---
- name: Probe the host and choose versions
  dlstack.gpu.plan:
    request: "{{ plan_request }}"
    profile: "{{ plan_profile }}"
    role: "{{ plan_for }}"
    role_variables: "{{ plan_role_variables }}"
    follow_tags: "{{ ansible_parent_role_names is undefined }}"
  register: __plan_solved

- name: Make sure that the system layers can be installed
  dlstack.gpu.preflight:
    plan: "{{ __plan_solved.plan }}"
    facts: "{{ __plan_solved.facts }}"
    without_nvidia: "{{ __plan_solved.without_nvidia | default(omit) }}"
  become: true
  register: __plan_cleared
  when: __plan_solved.applies and __plan_solved.plan.layers | selectattr('action', 'in', ['install', 'adopt']) | length > 0

- name: Resolve packages  # noqa: var-naming[no-role-prefix]
  dlstack.gpu.resolve:
    plan: "{{ __plan_cleared.plan | default(__plan_solved.plan) }}"
    facts: "{{ __plan_solved.facts }}"
    head_start: "{{ plan_bring_python }}"
  become: "{{ __plan_solved.become | default(omit) }}"
  register: stack_result
  when: __plan_solved.applies

- name: Show the plan
  ansible.builtin.debug:
    msg: "{{ stack_result.plan | default(__plan_solved.plan) | dlstack.gpu.plan_lines }}"
  when: __plan_solved.plan is defined

- name: Spare a host that needs nothing the other roles
  ansible.builtin.include_tasks: settled.yml
  when: plan_end_if_settled and __plan_solved.applies and stack_result.may_be_settled

- name: End the role where the host's own Python serves Ansible
  ansible.builtin.meta: end_role
  when: not __plan_solved.applies or __plan_solved.private_python is undefined

- name: Give Ansible a Python, on a host whose own is too old
  ansible.builtin.include_role:
    name: dlstack.gpu._common
    tasks_from: python
  vars:
    _common_probed: "{{ __plan_solved }}"
  when: not __plan_solved.lacks_python or (plan_bring_python and __plan_has_work)
