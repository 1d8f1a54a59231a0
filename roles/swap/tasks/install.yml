---
- name: Make the swap file, turn it on and list it in /etc/fstab
  dlstack.gpu.swap_file:
    path: "{{ __swap_layer.spec.path }}"
    size: "{{ __swap_layer.spec.size }}"
  become: true

- name: Record the swap file in /var/lib/dlstack
  dlstack.gpu.system_files:
    layer: swap
    finished: "{{ __swap_layer }}"
  become: true
