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

    - name: Show the drift
      ansible.builtin.debug:
        msg: "{{ stack_result.drift }}"
      when: stack_result.drift | length > 0
