---
# Ansible exits 0 when a play matches no host.
- name: Make sure that there is a host
  hosts: localhost
  gather_facts: false
  tags: [always]
  tasks:
    - name: Stop where no host matches
      ansible.builtin.fail:
        msg: >-
          No host matches {{ dlstack_hosts }}: the inventory has {{ groups.all[:12] | join(', ') or 'none' }}.
          Give one with --host USER@ADDRESS, or an inventory with -i.
      when: dlstack_hosts is defined and query('ansible.builtin.inventory_hostnames', dlstack_hosts) | length == 0
