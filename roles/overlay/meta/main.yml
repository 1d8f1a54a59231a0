---
galaxy_info:
  author: dlstack
  description: Give a user their own packages and Jupyter kernel on top of a shared stack
  standalone: false
  min_ansible_version: "2.19"
  platforms:
    - {name: GenericLinux, versions: [all]}
dependencies: []
