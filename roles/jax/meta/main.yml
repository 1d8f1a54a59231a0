---
galaxy_info:
  author: dlstack
  description: Make a checked JAX stack that fits the host
  standalone: false
  min_ansible_version: "2.19"
  platforms:
    - {name: GenericLinux, versions: [all]}
dependencies: []
