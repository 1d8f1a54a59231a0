---
galaxy_info:
  author: dlstack
  description: Apply the system layers of a plan, each through its role
  standalone: false
  min_ansible_version: "2.19"
  platforms:
    - {name: Debian, versions: [all]}
    - {name: Ubuntu, versions: [all]}
dependencies: []
