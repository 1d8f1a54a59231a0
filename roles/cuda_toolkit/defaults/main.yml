---
cuda_toolkit_version: ""
cuda_toolkit_source: auto
cuda_toolkit_state: present
cuda_toolkit_plan: null
