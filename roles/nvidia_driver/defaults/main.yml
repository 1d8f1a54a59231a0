---
nvidia_driver_state: present
nvidia_driver_version: ""
nvidia_driver_module: auto
nvidia_driver_source: auto
nvidia_driver_desktop: false
nvidia_driver_module_parameters: null
nvidia_driver_stop_services: []
nvidia_driver_branch: ""
nvidia_driver_plan: null
