---
# Input: _common_reasons, why a reboot is owed.
- name: Stop for a reboot, unless one was asked for
  dlstack.gpu.reboot_owed:
    reasons: "{{ _common_reasons }}"
  become: true

- name: Reboot
  ansible.builtin.reboot:
    # The usual `shutdown -r 0` needs D-Bus, which a minimal host lacks.
    reboot_command: reboot
    reboot_timeout: 1200
  become: true
