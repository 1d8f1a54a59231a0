---
galaxy_info:
  author: dlstack
  description: Say whether each GPU is sound, and fail a host that has a fault
  standalone: false
  min_ansible_version: "2.19"
  platforms:
    - {name: GenericLinux, versions: [all]}
dependencies: []
