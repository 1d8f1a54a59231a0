---
- name: Keep other runs from deleting the bundle
  dlstack.gpu.stack_generation:
    home: "{{ _common_plan.home }}"
    name: "{{ _common_stack.name }}"
    generation: "{{ __common_found.new_generation }}"
    state: begun
  become: "{{ _common_plan.become | default(omit) }}"

- name: Make room for the bundle
  ansible.builtin.file:
    path: "{{ __common_tools.bundle.folder | dirname }}"
    state: directory
    mode: "0755"
  become: "{{ _common_plan.become | default(omit) }}"

- name: Send and unpack the bundle
  dlstack.gpu.send_archive:
    src: "{{ __common_tools.bundle.file }}"
    dest: "{{ __common_tools.bundle.folder | dirname }}"
    creates: "{{ __common_tools.bundle.folder }}/complete"
    decrypt: false
  become: "{{ _common_plan.become | default(omit) }}"
