---
# Input: _common_reasons, why a reboot is owed.
- name: Stop for a reboot, unless one was asked for
  dlstack.gpu.reboot_owed:
    reasons: "{{ _common_reasons }}"
  become: true

# A host may go down without closing its connection. Unless ssh asks whether it is alive, it then waits for good.
- name: Note ssh's options
  ansible.builtin.set_fact:
    __common_ssh_options: "{{ lookup('ansible.builtin.config', 'ssh_extra_args', plugin_type='connection', plugin_name='ssh') }}"

- name: Close the connection that has only those
  ansible.builtin.meta: reset_connection

- name: Reboot
  ansible.builtin.reboot:
    # The usual `shutdown -r 0` needs D-Bus, which a minimal host lacks.
    reboot_command: reboot
    reboot_timeout: 1200
  become: true
  vars:
    ansible_ssh_extra_args: "{{ __common_ssh_options }} -o ServerAliveInterval=15"
