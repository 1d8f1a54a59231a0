---
galaxy_info:
  author: dlstack
  description: Install a system-wide cuDNN, and prove that it works
  standalone: false
  min_ansible_version: "2.19"
  platforms:
    - {name: Debian, versions: [all]}
    - {name: Ubuntu, versions: [all]}
dependencies: []
