---
# Writes /etc/profile.d/dlstack-tensorrt.sh and /etc/ld.so.conf.d/000-dlstack-tensorrt.conf. Packages need neither.
- name: Tell every shell and the loader where TensorRT is
  dlstack.gpu.system_files:
    layer: tensorrt
    files: "{{ {item.key: lookup('ansible.builtin.template', item.value)} }}"
  become: true
  loop: "{{ __tensorrt_layer.spec.files | dict2items }}"
  loop_control:
    label: "{{ item.key }}"

# Not a handler: after an interrupted run the files are unchanged, and the cache is still stale.
- name: Update the loader's cache
  ansible.builtin.command: /sbin/ldconfig
  become: true
  changed_when: false
  when: __tensorrt_layer.spec.files | length > 0

- name: Record TensorRT in /var/lib/dlstack
  dlstack.gpu.system_files:
    layer: tensorrt
    finished: "{{ __tensorrt_layer }}"
  become: true
