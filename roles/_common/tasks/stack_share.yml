---
# Offers a shared stack to every user. Inputs: _common_name, and _common_plan, the plan that the stack belongs to.
- name: Open to every user, and start as one, {{ _common_name }}
  dlstack.gpu.stack_share:
    home: "{{ _common_plan.home }}"
    name: "{{ _common_name }}"
  become: "{{ _common_plan.become | default(omit) }}"
  register: __common_shared

- name: Make the folders for modules
  ansible.builtin.file:
    path: "{{ __common_folder }}"
    state: directory
    mode: "0755"
  become: "{{ _common_plan.become | default(omit) }}"
  loop: ["{{ __common_modules }}", "{{ __common_modules }}/dlstack"]
  loop_control:
    loop_var: __common_folder

- name: Write the module dlstack/{{ _common_name }}
  ansible.builtin.template:
    src: modulefile.j2
    dest: "{{ __common_modules }}/dlstack/{{ _common_name }}"
    mode: "0644"
  become: "{{ _common_plan.become | default(omit) }}"
  when: __common_shared.environment_module is defined

- name: Put the modules on every login shell's path
  ansible.builtin.template:
    src: modules.sh.j2
    dest: "{{ __common_modules_script }}"
    mode: "0644"
  become: "{{ _common_plan.become | default(omit) }}"
