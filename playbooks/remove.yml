---
- name: Require a host
  ansible.builtin.import_playbook: require_hosts.yml

- name: Remove the stacks in dlstack_stack_names
  hosts: "{{ dlstack_hosts | default('localhost') }}"
  gather_facts: false
  tasks:
    - name: Remove the stacks
      ansible.builtin.import_role:
        name: dlstack.gpu.stack
        tasks_from: remove

    - name: Remove their kernels
      ansible.builtin.import_role:
        name: dlstack.gpu.jupyter
      vars:
        jupyter_stacks: "{{ dlstack_stack_names }}"
        jupyter_state: absent
        jupyter_plan: {home: "{{ probe_result.facts.home }}", can_apply: true}
