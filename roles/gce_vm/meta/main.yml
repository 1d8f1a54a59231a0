---
galaxy_info:
  author: dlstack
  description: Create, start, stop or delete a Compute Engine VM that can run the request
  standalone: false
  min_ansible_version: "2.19"
  platforms:
    - {name: GenericLinux, versions: [all]}
dependencies: []
