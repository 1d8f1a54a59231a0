---
- name: Make room for the bundle
  ansible.builtin.file:
    path: "{{ __stack_tools.bundle.folder | dirname }}"
    state: directory
    mode: "0755"

- name: Send and unpack the bundle
  dlstack.gpu.send_archive:
    src: "{{ __stack_tools.bundle.file }}"
    dest: "{{ __stack_tools.bundle.folder | dirname }}"
    creates: "{{ __stack_tools.bundle.folder }}/complete"
    decrypt: false
