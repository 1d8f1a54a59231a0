---
- name: Require a host
  ansible.builtin.import_playbook: require_hosts.yml

- name: Compare the hosts with the request or lock; one that has drifted shows as changed
  hosts: "{{ dlstack_hosts | default('localhost') }}"
  gather_facts: false
  tasks:
    - name: Compare
      ansible.builtin.import_role:
        name: dlstack.gpu.stack
        tasks_from: diff

    # Cheaper than skipping the next task, which Ansible would start a process for.
    - name: End for a host that matches
      ansible.builtin.meta: end_host
      when: stack_result.drift | length == 0

    - name: Show the drift
      ansible.builtin.debug:
        msg: "{{ stack_result.drift }}"
