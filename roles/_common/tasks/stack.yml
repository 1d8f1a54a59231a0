---
# Brings one stack to its plan. Inputs: _common_stack, and _common_plan, the plan that it belongs to.
# The plan has `become` only for a shared stack. Ansible can omit that keyword on a task, and not on a block.
- name: Send the project of {{ _common_stack.name }}
  dlstack.gpu.project_files:
    src: "{{ _common_stack.origin.folder }}"
    dest: "{{ _common_stack.proof.folder }}"
  become: "{{ _common_plan.become | default(omit) }}"
  when: _common_stack.proof.folder | default(none) not in [none, _common_stack.origin.folder | default(none)]

- name: Compare the plan with {{ _common_stack.name }}
  dlstack.gpu.stack_inspect:
    home: "{{ _common_plan.home }}"
    name: "{{ _common_stack.name }}"
    recipe: "{{ _common_stack.recipe }}"
    lock: "{{ _common_stack.lock }}"
    exact: "{{ _common_stack.locked | default(false) }}"
    thorough: "{{ _common_plan.hash_files }}"
    shared: "{{ _common_plan.shared is defined }}"
  become: "{{ _common_plan.become | default(omit) }}"
  register: __common_found
  when: _common_stack.source != 'notebook'

# Cheaper than skipping the three tasks below, each of which Ansible would start a process for.
- name: Go on if the stack needs nothing
  ansible.builtin.meta: end_role
  when: __common_is_in_place and not __common_checks_in_place and not _common_plan.fill_cache and _common_plan.shared is undefined

- name: Build a new generation
  ansible.builtin.include_tasks: stack_build.yml
  when: not __common_is_in_place and not ansible_check_mode

- name: Check the current generation
  ansible.builtin.include_tasks: stack_check.yml
  when: __common_is_in_place and __common_checks_in_place

- name: Fill the cache folder
  ansible.builtin.include_tasks: stack_archive.yml
  when: __common_found.state | default('') == 'intact' and _common_plan.fill_cache and not ansible_check_mode

- name: Start again with what the project's check called for
  ansible.builtin.include_tasks: stack_again.yml
  when: __common_is_mended

- name: Go on unless the stack is shared
  ansible.builtin.meta: end_role
  when: _common_plan.shared is undefined

- name: Offer the stack to every user
  ansible.builtin.include_tasks: stack_share.yml
  vars:
    _common_name: "{{ _common_stack.name }}"
