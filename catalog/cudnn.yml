---
# cuDNN releases for Linux x86_64. A build may repeat any field of its release to override it.
#   glibc        least glibc
#   builds       cuda: the CUDA series that it serves; archs: the lowest capability of each supported major
#                from: conda-forge, or nvidia where it has to come from NVIDIA
#   unconfirmed  fields that no listed source settles
# From 8.1 one build serves a whole CUDA major, so series newer than the release are listed too.
sources:
  cudnn-conda: "conda-forge package list of cudnn, with each build's CUDA and glibc requirements"
  cudnn-matrix: "docs.nvidia.com/deeplearning/cudnn/: the support matrices of 7.6.0, 8.0.3, 8.2.2, 8.4.0, 8.9.6, 9.0.0, 9.5.1, 9.10.2 and 9.17.0; releases between them follow their neighbours"
  cudnn-builder: "pytorch/builder manywheel/, as of April 2018"
  cudnn-use: "Names of NVIDIA's tarballs in the install scripts of public repositories"
  cudnn-spack: "spack/spack-packages repos/spack_repo/builtin/packages/cudnn/package.py"
  cudnn-pypi: "PyPI file lists of nvidia-cudnn-cu11, nvidia-cudnn-cu12 and nvidia-cudnn-cu13"

cudnn:
  "7.0.5":
    glibc: "2.17"
    builds:
      - {cuda: ["8.0"], from: nvidia, archs: &sm30-60 ["3.0", "5.0", "6.0"]}
      - {cuda: ["9.0", "9.1"], from: nvidia, archs: &sm30-70 ["3.0", "5.0", "6.0", "7.0"]}
    unconfirmed: [archs, glibc]
    source: [cudnn-use]
  "7.1.3":
    glibc: "2.17"
    builds:
      - {cuda: ["8.0"], from: nvidia, archs: *sm30-60}
      - {cuda: ["9.0", "9.1"], from: nvidia, archs: *sm30-70}
    unconfirmed: [archs, glibc]
    source: [cudnn-spack, cudnn-builder]
  "7.4.1":
    glibc: "2.17"
    builds:
      - {cuda: ["9.0", "9.2", "10.0"], from: nvidia, archs: *sm30-70}
    unconfirmed: [glibc]
    source: [cudnn-matrix, cudnn-use]
  "7.6.5":
    glibc: "2.17"
    builds:
      - {cuda: ["9.0"], from: nvidia, archs: *sm30-70}
      - {cuda: ["9.2", "10.0", "10.1", "10.2"], from: conda-forge, archs: *sm30-70}
    source: [cudnn-conda, cudnn-matrix]
  "8.0.5":
    glibc: "2.17"
    builds:
      - {cuda: ["10.1", "10.2"], from: nvidia, archs: *sm30-70}
      - {cuda: ["11.0"], from: conda-forge, archs: &sm35-80 ["3.5", "5.0", "6.0", "7.0", "8.0"]}
      - {cuda: ["11.1"], from: nvidia, archs: *sm35-80}
    source: &sources1 [cudnn-conda, cudnn-matrix, cudnn-spack]
  "8.1.0":
    glibc: "2.17"
    builds:
      - {cuda: ["10.2"], from: conda-forge, archs: *sm30-70}
      - {cuda: &cu110-118 ["11.0", "11.1", "11.2", "11.3", "11.4", "11.5", "11.6", "11.7", "11.8"], from: conda-forge, archs: *sm35-80}
    source: [cudnn-conda, cudnn-matrix]
  "8.2.0":
    glibc: "2.17"
    builds:
      - {cuda: ["10.2"], from: nvidia, archs: *sm30-70}
      - {cuda: *cu110-118, from: conda-forge, archs: *sm35-80}
    source: *sources1
  "8.2.1":
    glibc: "2.17"
    builds:
      - {cuda: ["10.2"], from: nvidia, archs: *sm30-70}
      - {cuda: *cu110-118, from: conda-forge, archs: *sm35-80}
    source: *sources1
  "8.3.2":
    glibc: "2.17"
    builds:
      - {cuda: ["10.2"], from: nvidia, archs: *sm30-70}
      - {cuda: *cu110-118, from: conda-forge, archs: *sm35-80}
    source: *sources1
  "8.4.0":
    glibc: "2.17"
    builds:
      - {cuda: ["10.2"], from: nvidia, archs: *sm30-70}
      - {cuda: *cu110-118, from: conda-forge, archs: *sm35-80}
    source: *sources1
  "8.4.1":
    glibc: "2.17"
    builds:
      - {cuda: ["10.2"], from: nvidia, archs: *sm30-70}
      - {cuda: *cu110-118, from: conda-forge, archs: *sm35-80}
    source: *sources1
  # Kepler is gone by 8.9. Hopper needs CUDA 11.8 or later.
  "8.9.7":
    glibc: "2.17"
    builds:
      - {cuda: &cu110-117 ["11.0", "11.1", "11.2", "11.3", "11.4", "11.5", "11.6", "11.7"], from: conda-forge, archs: &sm50-80 ["5.0", "6.0", "7.0", "8.0"]}
      - {cuda: ["11.8"], from: conda-forge, archs: &sm50-90 ["5.0", "6.0", "7.0", "8.0", "9.0"]}
      - {cuda: &cu120-129 ["12.0", "12.1", "12.2", "12.3", "12.4", "12.5", "12.6", "12.8", "12.9"], from: conda-forge, archs: *sm50-90}
    source: [cudnn-conda, cudnn-matrix]
  "9.2.1":
    glibc: "2.17"
    builds:
      - {cuda: *cu110-117, from: conda-forge, archs: *sm50-80}
      - {cuda: ["11.8"], from: conda-forge, archs: *sm50-90}
      - {cuda: *cu120-129, from: nvidia, archs: *sm50-90}
    source: &sources2 [cudnn-conda, cudnn-matrix, cudnn-pypi]
  # Blackwell needs CUDA 12.8 or later.
  "9.7.1":
    glibc: "2.28"
    builds:
      - {cuda: *cu110-117, from: conda-forge, archs: *sm50-80}
      - {cuda: ["11.8"], from: conda-forge, archs: *sm50-90}
      - {cuda: &cu120-126 ["12.0", "12.1", "12.2", "12.3", "12.4", "12.5", "12.6"], from: nvidia, archs: *sm50-90}
      - {cuda: ["12.8", "12.9"], from: nvidia, archs: &sm50-120 ["5.0", "6.0", "7.0", "8.0", "9.0", "10.0", "12.0"]}
    source: *sources2
  "9.8.0":
    glibc: "2.28"
    builds:
      - {cuda: *cu110-117, from: conda-forge, archs: *sm50-80}
      - {cuda: ["11.8"], from: conda-forge, archs: *sm50-90}
      - {cuda: *cu120-126, from: nvidia, archs: *sm50-90}
      - {cuda: ["12.8", "12.9"], from: nvidia, archs: *sm50-120}
    source: *sources2
  "9.9.0":
    glibc: "2.28"
    builds:
      - {cuda: *cu110-117, from: conda-forge, archs: *sm50-80}
      - {cuda: ["11.8"], from: conda-forge, archs: *sm50-90}
      - {cuda: *cu120-126, from: nvidia, archs: *sm50-90}
      - {cuda: ["12.8", "12.9"], from: nvidia, archs: *sm50-120}
    source: *sources2
  "9.10.1":
    glibc: "2.28"
    builds:
      - {cuda: *cu110-117, from: conda-forge, archs: *sm50-80}
      - {cuda: ["11.8"], from: conda-forge, archs: *sm50-90}
      - {cuda: *cu120-126, from: nvidia, archs: *sm50-90}
      - {cuda: ["12.8", "12.9"], from: nvidia, archs: *sm50-120}
    source: *sources2
  # The last release for Maxwell, Pascal, Volta and CUDA 11.
  "9.10.2":
    glibc: "2.28"
    builds:
      - {cuda: *cu110-117, from: nvidia, archs: *sm50-80}
      - {cuda: ["11.8"], from: nvidia, archs: *sm50-90}
      - {cuda: *cu120-126, from: conda-forge, archs: *sm50-90}
      - {cuda: ["12.8", "12.9"], from: conda-forge, archs: *sm50-120}
    source: *sources2
  "9.12.0":
    glibc: "2.28"
    builds:
      - {cuda: *cu120-126, from: nvidia, archs: &sm75-90 ["7.5", "8.0", "9.0"]}
      - {cuda: ["12.8", "12.9"], from: nvidia, archs: &sm75-120 ["7.5", "8.0", "9.0", "10.0", "12.0"]}
      - {cuda: &cu130-135 ["13.0", "13.1", "13.2", "13.3", "13.4", "13.5"], from: conda-forge, archs: *sm75-120}
    source: *sources2
  "9.17.0":
    glibc: "2.28"
    builds:
      - {cuda: *cu120-126, from: nvidia, archs: *sm75-90}
      - {cuda: ["12.8", "12.9"], from: nvidia, archs: *sm75-120}
      - {cuda: *cu130-135, from: conda-forge, archs: *sm75-120}
    source: *sources2
  "9.20.0":
    glibc: "2.28"
    builds:
      - {cuda: *cu120-126, from: nvidia, archs: *sm75-90}
      - {cuda: ["12.8", "12.9"], from: nvidia, archs: *sm75-120}
      - {cuda: *cu130-135, from: conda-forge, archs: *sm75-120}
    source: *sources2
  "9.29.0":
    glibc: "2.27"
    builds:
      - {cuda: *cu120-126, from: nvidia, archs: *sm75-90}
      - {cuda: ["12.8", "12.9"], from: nvidia, archs: *sm75-120}
      - {cuda: *cu130-135, from: nvidia, archs: *sm75-120}
    unconfirmed: [archs]
    source: [cudnn-pypi]
