---
jax_version: ""
jax_cuda: ""
jax_python: ""
jax_nvcc: false
jax_with: []
jax_requirements: []
jax_name: ""
jax_plan: null
