---
- name: Queue the signing key's enrolment, unless the firmware trusts it
  dlstack.gpu.module_signing:
    state: enrolled
  become: true
  register: __nvidia_driver_key

- name: Stop for the enrolment
  dlstack.gpu.reboot_owed:
    reasons: ["Secure Boot will load the driver once the key {{ __nvidia_driver_key.certificate }} is enrolled"]
    at_the_console: "{{ __nvidia_driver_key.at_the_console }}"
  when: __nvidia_driver_key.at_the_console is defined and not ansible_check_mode
