---
galaxy_info:
  author: dlstack
  description: Give each stack a Jupyter kernel that carries its environment
  standalone: false
  min_ansible_version: "2.19"
  platforms:
    - {name: GenericLinux, versions: [all]}
dependencies: []
