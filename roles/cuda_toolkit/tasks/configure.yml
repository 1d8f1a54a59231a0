---
# Writes /etc/profile.d/dlstack-cuda.sh, and in /etc/ld.so.conf.d 000-dlstack-cuda.conf and dlstack-cuda-X.Y.conf.
- name: Tell every shell and the loader where CUDA is
  dlstack.gpu.system_files:
    layer: cuda
    files: "{{ {item.key: lookup('ansible.builtin.template', item.value)} }}"
  become: true
  loop: "{{ __cuda_toolkit_layer.spec.files | dict2items }}"
  loop_control:
    label: "{{ item.key }}"

- name: Point /usr/local/cuda at this toolkit
  dlstack.gpu.system_files:
    layer: cuda
    links: "{{ __cuda_toolkit_layer.spec.links }}"
  become: true
  when: __cuda_toolkit_layer.spec.links | length > 0

# Not a handler: after an interrupted run the files are unchanged, and the cache is still stale.
- name: Update the loader's cache
  ansible.builtin.command: /sbin/ldconfig
  become: true
  changed_when: false
  when: __cuda_toolkit_layer.spec.files | length > 0

- name: Record CUDA in /var/lib/dlstack
  dlstack.gpu.system_files:
    layer: cuda
    finished: "{{ __cuda_toolkit_layer }}"
  become: true
