---
- name: Require a host
  ansible.builtin.import_playbook: require_hosts.yml

- name: Say whether each GPU is sound
  hosts: "{{ dlstack_hosts | default('localhost') }}"
  gather_facts: false
  # The hosts are compared, and meet for the all-reduce, so they must keep in step.
  strategy: linear
  roles:
    - dlstack.gpu.health
