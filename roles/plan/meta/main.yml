---
galaxy_info:
  author: dlstack
  description: Probe the host, choose versions, check that they can be installed, resolve them and show the plan
  standalone: false
  min_ansible_version: "2.19"
  platforms:
    - {name: GenericLinux, versions: [all]}
dependencies: []
