---
format: 1
gpu: T4
system: [driver, swap==4G]
stacks:
  paper: {specs: [torch==1.7.1], with: [dominate], source: pypi}
  demo: {specs: {mxnet: "1.9.1"}}
