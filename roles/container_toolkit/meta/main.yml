---
galaxy_info:
  author: dlstack
  description: Give Docker, containerd and podman the GPUs, through NVIDIA's container toolkit
  standalone: false
  min_ansible_version: "2.19"
  platforms:
    - {name: Debian, versions: [all]}
    - {name: Ubuntu, versions: [all]}
dependencies: []
