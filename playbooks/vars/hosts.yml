---
# Which hosts a profile's playbook works on. __group is its inventory group; without one it works on this machine.
# An inventory that lacks the group is meant as a whole, but for this machine and the other playbooks' groups:
# the default inventory lists the user's GCE VMs.
__spared: "{{ ['localhost'] + ['gce', 'server', 'ubuntu1604'] | select('in', groups) | list }}"
__usual_hosts: >-
  {{ 'localhost' if __group is undefined else __group if __group in groups else (['all'] + __spared) | join(':!') }}
__hosts: "{{ dlstack_hosts | default(__usual_hosts) }}"

# With dlstack_serial, one canary goes first, and then that many hosts at a time, until one fails.
__hosts_in_line: "{{ '__dlstack_in_line' if dlstack_serial is defined else __hosts }}"
__batches: "{{ [1, dlstack_serial | int] if dlstack_serial is defined else [0] }}"
# max_fail_percentage would also break off the healthy hosts of a batch, half way through.
__roll_out_has_failed: "{{ dlstack_serial is defined and ansible_play_hosts | length < ansible_play_hosts_all | length }}"

# A roll-out would take a host that has ended early for one that failed, and the role jupyter has variables of its own.
__only_the_plan_counts: "{{ dlstack_serial is undefined and not ansible_check_mode and jupyter_stacks is none and jupyter_state == 'present' }}"
