---
galaxy_info:
  author: dlstack
  description: Plan, build and check the stacks that the dlstack_* variables ask for
  standalone: false
  min_ansible_version: "2.19"
  platforms:
    - {name: GenericLinux, versions: [all]}
dependencies: []
