---
- name: Check the swap file
  dlstack.gpu.swap_file:
    path: "{{ __swap_layer.spec.path }}"
    size: "{{ __swap_layer.spec.size }}"
    skipped: "{{ __swap_layer.spec.skipped | default(omit) }}"
    state: checked
