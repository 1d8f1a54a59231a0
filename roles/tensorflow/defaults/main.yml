---
tensorflow_version: ""
tensorflow_cuda: ""
tensorflow_python: ""
tensorflow_nvcc: false
tensorflow_with: []
tensorflow_requirements: []
tensorflow_name: ""
tensorflow_plan: null
