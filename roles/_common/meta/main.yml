---
galaxy_info:
  role_name: common  # ansible-lint takes no leading underscore
  author: dlstack
  description: Steps that the other roles share
  standalone: false
  min_ansible_version: "2.19"
  platforms:
    - {name: GenericLinux, versions: [all]}
dependencies: []
