---
pytorch_version: ""
pytorch_cuda: ""
pytorch_python: ""
pytorch_nvcc: false
pytorch_with: []
pytorch_requirements: []
pytorch_name: ""
pytorch_source: ""
pytorch_plan: null
