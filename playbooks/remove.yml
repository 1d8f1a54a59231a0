---
- name: Require a host
  ansible.builtin.import_playbook: require_hosts.yml

- name: Remove the stacks or overlays in dlstack_stack_names
  hosts: "{{ dlstack_hosts | default('localhost') }}"
  gather_facts: false
  tasks:
    - name: Remove the stacks, and the kernel of each that is gone
      block:
        - name: Remove the stacks
          ansible.builtin.import_role:
            name: dlstack.gpu.stack
            tasks_from: remove
      always:
        - name: Remove their kernels
          ansible.builtin.import_role:
            name: dlstack.gpu.jupyter
          vars:
            jupyter_stacks: "{{ __stack_removed.results | reject('failed') | map(attribute='item') | list }}"
            jupyter_state: absent
            jupyter_plan: "{{ probe_result | combine({'home': probe_result.facts.home, 'can_apply': true}) }}"
          when: __stack_removed.results is defined

    - name: Remove the overlays, for the names that were no stack's
      ansible.builtin.include_role:
        name: dlstack.gpu.overlay
        tasks_from: remove
      vars:
        __overlay_names: "{{ __stack_removed.results | reject('changed') | map(attribute='item') | list }}"
      when: probe_result.shared is undefined and __overlay_names | length > 0
