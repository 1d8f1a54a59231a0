---
- name: Turn off and remove the swap file
  dlstack.gpu.swap_file:
    state: absent
  become: true

- name: Remove the record of the swap file
  dlstack.gpu.system_files:
    layer: swap
    state: absent
  become: true
