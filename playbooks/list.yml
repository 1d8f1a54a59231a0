---
- name: Require a host
  ansible.builtin.import_playbook: require_hosts.yml

- name: List the installed stacks
  hosts: "{{ dlstack_hosts | default('localhost') }}"
  gather_facts: false
  tasks:
    - name: Find the stacks
      ansible.builtin.import_role:
        name: dlstack.gpu.stack
        tasks_from: installed

    - name: Show the versions
      ansible.builtin.debug:
        msg: "{{ stack_result.plan.stacks | rejectattr('hidden', 'defined') | items2dict(key_name='name', value_name='versions') }}"
