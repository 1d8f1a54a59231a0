---
galaxy_info:
  author: dlstack
  description: Install the NVIDIA driver that fits the host's GPUs, or adopt the one that is there
  standalone: false
  min_ansible_version: "2.19"
  platforms:
    - {name: Debian, versions: [all]}
    - {name: Ubuntu, versions: [all]}
dependencies: []
