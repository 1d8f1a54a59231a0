---
health_gpus: null
health_ignore: []
health_stack: ""
health_python: ""
health_address: ""
health_port: null
health_environment: {}
