---
# No package of the driver's is changed. The pin is /etc/apt/preferences.d/00-dlstack-driver.
- name: Pin the driver, and add the headers of new kernels and the persistence daemon
  dlstack.gpu.apt:
    layer: driver
    archive: "{{ __nvidia_driver_plan.archive }}"
    hold: "{{ __nvidia_driver_layer.spec.apt.hold }}"
    optional: "{{ __nvidia_driver_layer.spec.apt.optional }}"
    kernel_compilers: "{{ __nvidia_driver_layer.spec.dkms }}"
    hold_services: [nvidia-persistenced]
  become: true

- name: Build the driver's module for a kernel that lacks it
  dlstack.gpu.driver:
    state: compiled
    branch: "{{ __nvidia_driver_layer.spec.branch }}"
    kind: "{{ __nvidia_driver_layer.spec.module }}"
  become: true
  when: __nvidia_driver_layer.spec.dkms

# Writes /etc/systemd/system/nvidia-persistenced.service, unless the host's own unit enables persistence mode.
- name: Enable persistence, and set the module's parameters
  dlstack.gpu.driver:
    state: adopted
    persistence_unit: "{{ lookup('ansible.builtin.template', 'nvidia-persistenced.service.j2') }}"
    parameters: "{{ __nvidia_driver_parameters }}"
  become: true
  register: __nvidia_driver_adopted

- name: Record the adoption in /var/lib/dlstack
  dlstack.gpu.system_files:
    layer: driver
    finished: "{{ __nvidia_driver_layer }}"
  become: true

- name: Load the driver with its new parameters
  when: __nvidia_driver_adopted.awaits_reload and not ansible_check_mode
  block:
    - name: Start
      ansible.builtin.import_tasks: start.yml
  always:
    - name: Resume
      ansible.builtin.import_tasks: resume.yml
