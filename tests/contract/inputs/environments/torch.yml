---
name: paper
channels: [pytorch, defaults]
dependencies:
  - python=3.8.5
  - pytorch=1.7.1
  - torchvision
  - cudatoolkit=11.0
  - scipy>=1.5
  - pip
  - pip: [dominate==2.6.0]
