---
- name: Let the GPU jobs end
  dlstack.gpu.idle_gpus:
  become: true
  when: dlstack_wait | default(false) | bool

# The runfile's driver goes only once all that replaces it is on the host.
- name: Download the driver's packages
  dlstack.gpu.apt:
    <<: &packages
      layer: driver
      archive: "{{ __nvidia_driver_plan.archive }}"
      sources: "{{ __nvidia_driver_layer.spec.apt.sources | default([]) }}"
      components: "{{ __nvidia_driver_layer.spec.apt.components | default([]) }}"
      packages: "{{ __nvidia_driver_layer.spec.apt.packages }}"
      optional: "{{ __nvidia_driver_layer.spec.apt.optional }}"
      remove: "{{ __nvidia_driver_layer.spec.apt.remove | default([]) }}"
      lockstep: "{{ __nvidia_driver_layer.spec.apt.lockstep | default(omit) }}"
      origin: "{{ __nvidia_driver_layer.source if __nvidia_driver_layer.spec.apt.lockstep is defined else omit }}"
      kernel_compilers: true
      hold_services: [nvidia-persistenced, nvidia-fabricmanager]  # until the module is loaded
    download_only: true
  become: true
  when: __nvidia_driver_layer.spec.replaces_runfile is defined and not ansible_check_mode

- name: Remove the runfile's driver
  dlstack.gpu.driver:
    state: uninstalled
  become: true
  when: __nvidia_driver_layer.spec.replaces_runfile is defined

# catalog/drivers.yml names the packages of each source. The pin is /etc/apt/preferences.d/00-dlstack-driver.
- name: Install the driver's packages, DKMS, and the kernel's headers and compiler
  dlstack.gpu.apt: *packages
  become: true

- name: Install the driver from a runfile
  ansible.builtin.include_tasks: runfile.yml
  when: __nvidia_driver_layer.spec.runfile is defined

- name: Build the driver's module for the running kernel and the newest
  dlstack.gpu.driver:
    state: compiled
    branch: "{{ __nvidia_driver_layer.spec.branch }}"
    kind: "{{ __nvidia_driver_layer.spec.module }}"
  become: true
  register: __nvidia_driver_compiled

- name: Make sure that DKMS has signed the module
  dlstack.gpu.module_signing:
    state: signed
  become: true
  when: __nvidia_driver_layer.spec.secure_boot is defined
