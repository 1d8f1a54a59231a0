---
container_toolkit_state: present
container_toolkit_version: ""
container_toolkit_restart: false
container_toolkit_plan: null
