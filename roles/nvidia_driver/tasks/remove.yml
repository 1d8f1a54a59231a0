---
- name: Let the GPU jobs end
  dlstack.gpu.idle_gpus:
  become: true
  when: dlstack_wait | default(false) | bool

- name: Stop the driver
  dlstack.gpu.driver:
    state: stopped
  become: true

- name: Remove the packages and files that were recorded for the driver
  dlstack.gpu.system_files:
    layer: driver
    state: absent
  become: true
