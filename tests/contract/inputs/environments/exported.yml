---
name: exported
dependencies:
  - _libgcc_mutex=0.1=main
  - numpy=1.21.2=py39h20f2e39_0
  - python=3.9.7=h12debd9_1
  - pytorch::pytorch=1.12.1=py3.9_cuda11.3_cudnn8.3.2_0
  - cudatoolkit-dev=11.3
  - zlib=1.2.11=h7b6447c_3
prefix: /opt/conda/envs/exported
