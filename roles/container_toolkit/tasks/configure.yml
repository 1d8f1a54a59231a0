---
# The unit is enabled by its link: `systemctl enable` would reload systemd, which can take GPUs from running containers.
- name: Have the CDI specification follow the driver
  dlstack.gpu.system_files:
    layer: container-toolkit
    files:
      /usr/local/sbin/dlstack-cdi-refresh: "{{ lookup('ansible.builtin.template', 'dlstack-cdi-refresh.j2') }}"
      /etc/systemd/system/dlstack-cdi-refresh.service: "{{ lookup('ansible.builtin.template', 'dlstack-cdi-refresh.service.j2') }}"
      /etc/systemd/system/nvidia-cdi-refresh.service.d/dlstack.conf: "{{ lookup('ansible.builtin.template', 'drop-in.conf.j2') }}"
      /etc/udev/rules.d/90-dlstack-cdi.rules: "{{ lookup('ansible.builtin.template', 'udev.rules.j2') }}"
      /etc/apt/apt.conf.d/90dlstack-cdi: "{{ lookup('ansible.builtin.template', 'apt.conf.j2') }}"
    links:
      /etc/systemd/system/multi-user.target.wants/dlstack-cdi-refresh.service: /etc/systemd/system/dlstack-cdi-refresh.service
  become: true
  register: __container_toolkit_files

- name: Let the script run
  ansible.builtin.file:
    path: /usr/local/sbin/dlstack-cdi-refresh
    mode: "0755"
  become: true
  when: not (ansible_check_mode and __container_toolkit_files.changed)

# Writes /var/run/cdi/nvidia.yaml, and adds to /etc/docker/daemon.json and /etc/containerd/config.toml.
- name: Give the container engines the GPUs
  dlstack.gpu.container_engines:
    restart: "{{ container_toolkit_restart }}"
  become: true

- name: Record the container toolkit in /var/lib/dlstack
  dlstack.gpu.system_files:
    layer: container-toolkit
    finished: "{{ __container_toolkit_layer | combine({'version': __container_toolkit_version}) }}"
  become: true
