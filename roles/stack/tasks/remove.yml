---
- name: Probe
  ansible.builtin.import_role:
    name: dlstack.gpu._common
    tasks_from: probe
  vars:
    _common_shared: "{{ dlstack_shared | default(false) }}"

- name: Remove the stacks, and the module of each shared one that is gone
  block:
    - name: Remove the stacks
      dlstack.gpu.stack_generation:
        home: "{{ probe_result.facts.home }}"
        name: "{{ item }}"
        state: absent
        force: "{{ dlstack_force_remove | default(false) }}"
        discard_files: "{{ dlstack_discard_files | default(false) }}"
      become: "{{ probe_result.become | default(omit) }}"
      loop: "{{ [dlstack_stack_names] | flatten }}"
      register: __stack_removed
  always:
    - name: Remove their modules
      ansible.builtin.include_role:
        name: dlstack.gpu._common
        tasks_from: stack_unshare
      vars:
        _common_names: "{{ __stack_removed.results | reject('failed') | map(attribute='item') | list }}"
      when: probe_result.shared is defined
