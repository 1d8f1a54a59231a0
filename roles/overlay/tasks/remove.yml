---
# For the playbook remove, which has probed the host. Input: __overlay_names.
- name: Remove the overlays, and the kernel of each that is gone
  block:
    - name: Remove the overlays
      dlstack.gpu.overlay:
        facts: "{{ probe_result.facts }}"
        name: "{{ item }}"
        state: absent
        force: "{{ dlstack_force_remove | default(false) }}"
        discard_files: "{{ dlstack_discard_files | default(false) }}"
      loop: "{{ __overlay_names }}"
      register: __overlay_removed
  always:
    - name: Remove their kernels
      dlstack.gpu.jupyter_kernel:
        home: "{{ probe_result.facts.home }}"
        name: "{{ item }}"
        overlay: true
        state: absent
      loop: "{{ __overlay_removed.results | reject('failed') | map(attribute='item') | list }}"
