---
tensorrt_version: ""
tensorrt_cuda: ""
tensorrt_source: auto
tensorrt_state: present
tensorrt_plan: null
