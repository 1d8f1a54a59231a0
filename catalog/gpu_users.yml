---
# The programs that hold a GPU open without being a job. A change of driver does not wait for them.
# unconfirmed holds more names, which no listed source states.
sources:
  users-operator: "github.com/NVIDIA/cloud-native-docs, the GPU Operator's default-gpu-clients"
  users-seen: "Names in published packaging files, administrators' scripts and nvidia-smi's output, to December 2026"

gpu_users:
  # systemd services, as globs. One that holds a GPU is stopped while the module is reloaded, and then started again.
  services:
    names: [nvidia-dcgm, dcgm, cuda-dcgm, "*dcgm-exporter", snap.dcgm.*, nvsm, nvsm-*, nvidia-imex, "*nvidia?gpu?exporter", dynolog*, gpud]
    unconfirmed: [nvidia-powerd, nvidia-gridd, "*nvidia?smi?exporter", amazon-cloudwatch-agent, collectd, datadog-agent,
      google-cloud-ops-agent*, netdata, telegraf, zabbix-agent*]
    source: [users-operator, users-seen]

  # Process names. One that is a service's main process is treated as above. Any other cannot be started again, and so
  # keeps the old module loaded until the next boot.
  daemons:
    names: [nv-hostengine, dcgm-exporter, nvidia_gpu_exporter, nvidia-imex]
    unconfirmed: [nvidia-powerd, nvidia-device-plugin]
    source: [users-seen]

  # Process names. They keep the old module loaded until the next boot, as do the programs that draw through them.
  display_servers:
    names: [X, Xorg, Xorg.bin, Xwayland, gnome-shell, kwin_wayland]
    unconfirmed: [mutter, weston, sway, Hyprland, cosmic-comp]
    source: [users-seen]

  # Process names, treated like those above. nvidia-smi lists them as computing (C+G), so they would pass for jobs.
  desktop_programs:
    names: [ptyxis, nautilus, gnome-text-editor, xdg-desktop-portal-gnome]
    unconfirmed: [gjs, kgx, gnome-control-center, gnome-software, gnome-remote-desktop-daemon]
    source: [users-seen]
