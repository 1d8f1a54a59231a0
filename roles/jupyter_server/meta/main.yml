---
galaxy_info:
  author: dlstack
  description: Run a current JupyterLab on loopback, behind a token
  standalone: false
  min_ansible_version: "2.19"
  platforms:
    - {name: GenericLinux, versions: [all]}
dependencies: []
