---
# Comes first in each profile's playbook. vars/hosts.yml says which hosts are meant.
- name: Make sure that there is a host, as Ansible exits 0 when a play matches none
  hosts: "{{ 'localhost' if __group is defined or dlstack_hosts is defined else '!all' }}"
  gather_facts: false
  tags: [always]
  vars_files: [vars/hosts.yml]
  tasks:
    - name: Stop where no host matches
      ansible.builtin.fail:
        msg: >-
          {% if __group is defined %}There is no host to work on. Give one with -i USER@ADDRESS, (the comma matters),
          or list it in the group {{ __group }} of an inventory, as inventories/{{ __group }}/hosts.yml
          shows.{% else %}No host matches {{ __hosts }}: the inventory has {{ groups.all[:12] | join(', ') or 'none' }}.
          Give one with --host USER@ADDRESS, or an inventory with -i.{% endif %}
      when: query('ansible.builtin.inventory_hostnames', __hosts) | length == 0

- name: Line up the hosts that answer, so that one which is down cannot be the canary
  hosts: "{{ __hosts if dlstack_serial is defined else '!all' }}"
  gather_facts: false
  tags: [always]
  vars_files: [vars/hosts.yml]
  tasks:
    - name: Reach the host
      ansible.builtin.raw: "true"
      changed_when: false
      check_mode: false

    - name: Put it in line
      ansible.builtin.group_by:
        key: __dlstack_in_line
      changed_when: false
