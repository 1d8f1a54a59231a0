---
# The key stays when the driver is removed, as do these packages: other modules may be signed with it.
- name: Install what makes and enrols a signing key
  dlstack.gpu.apt:
    layer: secure-boot
    archive: "{{ __nvidia_driver_plan.archive }}"
    packages: [mokutil, openssl]
  become: true

# Writes /etc/dkms/framework.conf.d/dlstack.conf, and the key in /var/lib/dkms or, on Ubuntu, /var/lib/shim-signed/mok.
- name: Give DKMS a signing key
  dlstack.gpu.module_signing:
    state: present
  become: true

- name: Have the firmware trust the key before a working driver is replaced
  ansible.builtin.include_tasks: enrol.yml
  when: __nvidia_driver_layer.spec.secure_boot.enrol_first
