---
chainer_version: ""
chainer_cuda: ""
chainer_python: ""
chainer_nvcc: false
chainer_with: []
chainer_requirements: []
chainer_name: ""
chainer_plan: null
