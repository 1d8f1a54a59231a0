---
# Writes /etc/modprobe.d/dlstack-nvidia.conf and /etc/systemd/system/nvidia-persistenced.service, and updates the
# initramfs. It comes after the build, so that a host whose build failed keeps its display.
# An NVLink 5 board also gets /etc/modules-load.d/dlstack-nvlink.conf.
# Module parameters go in /etc/modprobe.d/dlstack-nvidia-parameters.conf.
- name: Block nouveau and nova, and enable NVIDIA's services
  dlstack.gpu.driver:
    state: configured
    blocklist: "{{ lookup('ansible.builtin.template', 'dlstack-nvidia.conf.j2') }}"
    persistence_unit: "{{ lookup('ansible.builtin.template', 'nvidia-persistenced.service.j2') }}"
    nvlink_modules: "{{ lookup('ansible.builtin.template', 'dlstack-nvlink.conf.j2') }}"
    parameters: "{{ __nvidia_driver_parameters }}"
    fabric: "{{ __nvidia_driver_layer.spec.fabric }}"
  become: true

- name: Record the driver in /var/lib/dlstack
  dlstack.gpu.system_files:
    layer: driver
    finished: "{{ __nvidia_driver_layer }}"
  become: true
