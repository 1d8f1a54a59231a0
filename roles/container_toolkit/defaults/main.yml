---
container_toolkit_state: present
container_toolkit_plan: null
