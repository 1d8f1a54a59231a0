---
mxnet_version: ""
mxnet_cuda: ""
mxnet_python: ""
mxnet_nvcc: false
mxnet_with: []
mxnet_requirements: []
mxnet_name: ""
mxnet_plan: null
