---
# The programs that hold a GPU open without being a job. A change of driver does not wait for them.
sources:
  users-operator: "github.com/NVIDIA/cloud-native-docs, the GPU Operator's default-gpu-clients"
# What those do not list is named as its makers' packages name it, and was not confirmed against them.

# systemd services, as globs. One that holds a GPU is stopped while the module is reloaded, and then started again.
services:
  - nvidia-dcgm
  - dcgm
  - "*dcgm-exporter"
  - snap.dcgm.*
  - nvsm
  - nvsm-*
  - nvidia-imex
  - nvidia-powerd
  - nvidia-gridd
  - "*nvidia?gpu?exporter"
  - "*nvidia?smi?exporter"
  - amazon-cloudwatch-agent
  - collectd
  - datadog-agent
  - dynologd
  - google-cloud-ops-agent*
  - gpud
  - netdata
  - telegraf
  - zabbix-agent*

# Process names. One that is a service's main process is treated as above. Any other cannot be started again, and so
# keeps the old module loaded until the next boot.
daemons: [nv-hostengine, dcgm-exporter, nvidia_gpu_exporter, nvidia-imex, nvidia-powerd, nvidia-device-plugin]

# Process names. They keep the old module loaded until the next boot, as do the programs that draw through them.
display_servers: [X, Xorg, Xorg.bin, Xwayland, gnome-shell, kwin_wayland, mutter, weston, sway, Hyprland, cosmic-comp]
