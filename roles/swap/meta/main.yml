---
galaxy_info:
  author: dlstack
  description: Keep a swap file active, now and after each boot
  standalone: false
  min_ansible_version: "2.19"
  platforms:
    - {name: Debian, versions: [all]}
    - {name: Ubuntu, versions: [all]}
dependencies: []
