---
galaxy_info:
  author: dlstack
  description: Upgrade the host's packages, and reboot if that is owed and allowed
  standalone: false
  min_ansible_version: "2.19"
  platforms:
    - {name: Debian, versions: [all]}
    - {name: Ubuntu, versions: [all]}
dependencies: []
