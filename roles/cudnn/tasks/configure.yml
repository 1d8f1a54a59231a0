---
# Writes /etc/profile.d/dlstack-cudnn.sh and /etc/ld.so.conf.d/000-dlstack-cudnn.conf. Packages need neither.
- name: Tell every shell and the loader where cuDNN is
  dlstack.gpu.system_files:
    layer: cudnn
    files: "{{ {item.key: lookup('ansible.builtin.template', item.value)} }}"
  become: true
  loop: "{{ __cudnn_layer.spec.files | dict2items }}"
  loop_control:
    label: "{{ item.key }}"

# Not a handler: after an interrupted run the files are unchanged, and the cache is still stale.
- name: Update the loader's cache
  ansible.builtin.command: /sbin/ldconfig
  become: true
  changed_when: false
  when: __cudnn_layer.spec.files | length > 0

- name: Record cuDNN in /var/lib/dlstack
  dlstack.gpu.system_files:
    layer: cudnn
    finished: "{{ __cudnn_layer }}"
  become: true
