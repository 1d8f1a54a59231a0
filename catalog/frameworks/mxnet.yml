---
# Apache MXNet releases for Linux x86_64. A build may repeat any field of its release to override it.
#   python       the Pythons of the release's day that have a wheel of an allowed NumPy (the wheels themselves name no ceiling)
#   numpy        the range that works; glibc: least glibc
#   builds       package: the exact pin; archs: capabilities with native code; cudnn: the major that it links or carries
#                conda: conda-forge packages needed besides the CUDA runtime. A build without `cuda` is for the CPU.
#   unconfirmed  fields that no listed source settles
# Only builds whose outside libraries conda-forge can supply are listed. CUDA 10.0 stops at 1.5.1: from 1.8 its wheels need an NCCL that conda-forge lacks,
# and 1.7.0 would move `mxnet cuda==10.0` to Python 3.8, for which the packages that projects of CUDA 10.0's day pin have no wheels.
# mxnet-cu114 is left out, as it has not been installed with its runtime. It needs the same libraries as mxnet-cu113.
# Up to 1.7 cuDNN and NCCL are linked in; from 1.8 they come from outside. Every wheel carries its own BLAS and gfortran. libgomp and libquadmath come with conda-forge's Python.
# Up to 1.6 libmxnet.so asks for an executable stack, which glibc 2.41 and later refuse. CUDA 9.1 wheels end at 1.2.1.
sources:
  mxnet-pypi: "PyPI file lists of the mxnet variants; each wheel's METADATA and the libraries that libmxnet.so links; the GPU code in at least one wheel per CUDA series"
  mxnet-build: "apache/mxnet tools/setup_gpu_build_tools.sh at the release tags"
  mxnet-ptx: "apache/mxnet src/operator/fusion/fused_op.cu at 1.6.0, 1.8.0 and 1.9.1"
  mxnet-conda: "conda-forge package list of cudatoolkit, cudnn and nccl; each `conda` list was solved with its CUDA runtime"

frameworks:
  mxnet:
    title: MXNet
    rank: 2
    role: mxnet
    packages: ["mxnet-cu[0-9]*", mxnet-mkl, mxnet-native]
    checks: [../../roles/mxnet/files/check_mxnet.py]
    libraries: [mxnet/libmxnet.so]
    library_prefixes: [libmxnet]
    links_to_driver: ">=0"
    fuses_to_ptx: ">=1.6"
    source: [mxnet-pypi, mxnet-ptx]

mxnet:
  # About half of the CUDA 10.0 code is compiled for 7.5; a Turing GPU runs the 7.0 code for the rest.
  "1.3.1":
    python: &py35-37 ["3.5", "3.6", "3.7"]
    numpy: ">=1.8.2,<1.15"
    glibc: "2.17"
    builds:
      - {cuda: "8.0", from: pypi, package: "mxnet-cu80==1.3.1", archs: &sm30-61 ["3.0", "3.5", "5.0", "6.0", "6.1"], cudnn: "7"}
      - {cuda: "9.0", from: pypi, package: "mxnet-cu90==1.3.1", archs: &sm30-70 ["3.0", "3.5", "5.0", "6.0", "6.1", "7.0"], cudnn: "7"}
      - {cuda: "9.2", from: pypi, package: "mxnet-cu92==1.3.1", archs: *sm30-70, cudnn: "7"}
      - {cuda: "10.0", from: pypi, package: "mxnet-cu100mkl==1.3.1", archs: &sm30-75 ["3.0", "3.5", "5.0", "6.0", "6.1", "7.0", "7.5"], cudnn: "7"}
      - {from: pypi, package: "mxnet==1.3.1"}
    source: [mxnet-pypi]
    unconfirmed: [cudnn]
  "1.4.0":
    python: *py35-37
    numpy: ">=1.8.2,<1.15"
    glibc: "2.17"
    builds:
      - {cuda: "8.0", from: pypi, package: "mxnet-cu80==1.4.0.post0", archs: *sm30-61, cudnn: "7"}
      - {cuda: "9.0", from: pypi, package: "mxnet-cu90==1.4.0.post0", archs: *sm30-70, cudnn: "7"}
      - {cuda: "9.2", from: pypi, package: "mxnet-cu92==1.4.0.post0", archs: *sm30-70, cudnn: "7"}
      - {cuda: "10.0", from: pypi, package: "mxnet-cu100mkl==1.4.0.post0", archs: *sm30-75, cudnn: "7"}
      - {from: pypi, package: "mxnet==1.4.0.post0"}
    source: [mxnet-pypi]
    unconfirmed: [cudnn]
  "1.4.1":
    python: *py35-37
    numpy: ">=1.8.2,<1.15"
    glibc: "2.17"
    builds:
      - {cuda: "8.0", from: pypi, package: "mxnet-cu80==1.4.1", archs: *sm30-61, cudnn: "7"}
      - {cuda: "9.0", from: pypi, package: "mxnet-cu90==1.4.1", archs: *sm30-70, cudnn: "7"}
      - {cuda: "9.2", from: pypi, package: "mxnet-cu92==1.4.1", archs: *sm30-70, cudnn: "7"}
      - {cuda: "10.0", from: pypi, package: "mxnet-cu100mkl==1.4.1", archs: *sm30-75, cudnn: "7"}
      - {cuda: "10.1", from: pypi, package: "mxnet-cu101==1.4.1", archs: *sm30-75, cudnn: "7"}
      - {from: pypi, package: "mxnet==1.4.1"}
    source: [mxnet-pypi]
    unconfirmed: [cudnn]
  "1.5.0":
    python: *py35-37
    numpy: ">1.16.0,<1.24"
    glibc: "2.17"
    builds:
      - {cuda: "8.0", from: pypi, package: "mxnet-cu80==1.5.0", archs: *sm30-61, cudnn: "7"}
      - {cuda: "9.0", from: pypi, package: "mxnet-cu90==1.5.0", archs: *sm30-70, cudnn: "7"}
      - {cuda: "9.2", from: pypi, package: "mxnet-cu92==1.5.0", archs: *sm30-70, cudnn: "7"}
      - {cuda: "10.0", from: pypi, package: "mxnet-cu100mkl==1.5.0", archs: *sm30-75, cudnn: "7"}
      - {cuda: "10.1", from: pypi, package: "mxnet-cu101==1.5.0", archs: *sm30-75, cudnn: "7"}
      - {from: pypi, package: "mxnet==1.5.0"}
    source: [mxnet-pypi, mxnet-build]
  "1.5.1":
    python: *py35-37
    numpy: ">1.16.0,<1.24"
    glibc: "2.17"
    builds:
      - {cuda: "9.0", from: pypi, package: "mxnet-cu90==1.5.1.post0", archs: *sm30-70, cudnn: "7"}
      - {cuda: "9.2", from: pypi, package: "mxnet-cu92==1.5.1.post0", archs: *sm30-70, cudnn: "7"}
      - {cuda: "10.0", from: pypi, package: "mxnet-cu100mkl==1.5.1.post0", archs: *sm30-75, cudnn: "7"}
      - {cuda: "10.1", from: pypi, package: "mxnet-cu101==1.5.1.post0", archs: *sm30-75, cudnn: "7"}
      - {from: pypi, package: "mxnet==1.5.1.post0"}
    source: [mxnet-pypi, mxnet-build]
  "1.6.0":
    python: ["3.5", "3.6", "3.7", "3.8"]
    numpy: ">1.16.0,<1.24"
    glibc: "2.17"
    builds:
      - {cuda: "9.0", from: pypi, package: "mxnet-cu90==1.6.0.post0", archs: *sm30-70, cudnn: "7"}
      - {cuda: "9.2", from: pypi, package: "mxnet-cu92==1.6.0.post0", archs: *sm30-70, cudnn: "7"}
      - {cuda: "10.1", from: pypi, package: "mxnet-cu101==1.6.0.post0", archs: *sm30-75, cudnn: "7"}
      - {cuda: "10.2", from: pypi, package: "mxnet-cu102==1.6.0.post0", archs: *sm30-75, cudnn: "7"}
      - {from: pypi, package: "mxnet==1.6.0"}
    source: [mxnet-pypi, mxnet-build]
  "1.7.0":
    python: ["3.6", "3.7", "3.8"]
    numpy: ">1.16.0,<1.24"
    glibc: "2.17"
    builds:
      - {cuda: "9.2", from: pypi, package: "mxnet-cu92==1.7.0", archs: *sm30-70, cudnn: "7"}
      - {cuda: "10.1", from: pypi, package: "mxnet-cu101==1.7.0.post1", archs: *sm30-75, cudnn: "7"}
      - {cuda: "10.2", from: pypi, package: "mxnet-cu102==1.7.0.post1", archs: *sm30-75, cudnn: "7"}
      - {from: pypi, package: "mxnet==1.7.0.post2"}
    source: [mxnet-pypi, mxnet-build]
  "1.8.0":
    python: ["3.6", "3.7", "3.8", "3.9"]
    numpy: ">1.16.0,<1.24"
    glibc: "2.17"
    builds:
      - {cuda: "10.1", from: pypi, package: "mxnet-cu101==1.8.0.post0", archs: &sm30-75b ["3.0", "5.0", "6.0", "7.0", "7.5"], cudnn: "7", conda: ["cudnn=7", "nccl"]}
      - {cuda: "10.2", from: pypi, package: "mxnet-cu102==1.8.0.post0", archs: *sm30-75b, cudnn: "8", conda: ["cudnn=8.1", "nccl"]}
      - {cuda: "11.0", from: pypi, package: "mxnet-cu110==1.8.0.post0", archs: &sm50-80 ["5.0", "6.0", "7.0", "8.0"], cudnn: "8", conda: ["cudnn=8.0", "nccl"]}
      - {cuda: "11.2", from: pypi, package: "mxnet-cu112==1.8.0.post0", archs: &sm50-86 ["5.0", "6.0", "7.0", "8.0", "8.6"], cudnn: "8", conda: ["cudnn=8.1", "nccl"]}
      - {from: pypi, package: "mxnet==1.8.0.post0"}
    source: &sources1 [mxnet-pypi, mxnet-conda, mxnet-build]
  "1.9.0":
    python: &py36-311 ["3.6", "3.7", "3.8", "3.9", "3.10", "3.11"]
    numpy: ">1.16.0,<1.24"
    glibc: "2.17"
    builds:
      - {cuda: "10.1", from: pypi, package: "mxnet-cu101==1.9.0", archs: *sm30-75b, cudnn: "7", conda: ["cudnn=7", "nccl"]}
      - {cuda: "10.2", from: pypi, package: "mxnet-cu102==1.9.0", archs: *sm30-75b, cudnn: "8", conda: ["cudnn=8.1", "nccl"]}
      - {cuda: "11.0", from: pypi, package: "mxnet-cu110==1.9.0", archs: *sm50-80, cudnn: "8", conda: ["cudnn=8.0", "nccl"]}
      - {cuda: "11.2", from: pypi, package: "mxnet-cu112==1.9.0", archs: *sm50-86, cudnn: "8", conda: ["cudnn=8.1", "nccl"]}
      - {from: pypi, package: "mxnet==1.9.0"}
    source: *sources1
  "1.9.1":
    python: *py36-311
    numpy: ">1.16.0,<1.24"
    glibc: "2.17"
    builds:
      - {cuda: "10.1", from: pypi, package: "mxnet-cu101==1.9.1", archs: *sm30-75b, cudnn: "7", conda: ["cudnn=7", "nccl"]}
      - {cuda: "10.2", from: pypi, package: "mxnet-cu102==1.9.1", archs: *sm30-75b, cudnn: "8", conda: ["cudnn=8.1", "nccl"]}
      - {cuda: "11.0", from: pypi, package: "mxnet-cu110==1.9.1", archs: *sm50-80, cudnn: "8", conda: ["cudnn=8.0", "nccl"]}
      - {cuda: "11.1", from: pypi, package: "mxnet-cu111==1.9.1", archs: *sm50-86, cudnn: "8", conda: ["cudnn=8.1", "nccl"]}
      - {cuda: "11.2", from: pypi, package: "mxnet-cu112==1.9.1", archs: *sm50-86, cudnn: "8", conda: ["cudnn=8.1", "nccl"]}
      - {cuda: "11.3", from: pypi, package: "mxnet-cu113==1.9.1", archs: *sm50-86, cudnn: "8", conda: ["cudnn=8", "nccl"]}
      - {cuda: "11.5", from: pypi, package: "mxnet-cu115==1.9.1", archs: *sm50-86, cudnn: "8", conda: ["cudnn=8", "nccl"]}
      - {cuda: "11.6", from: pypi, package: "mxnet-cu116==1.9.1", archs: *sm50-86, cudnn: "8", conda: ["cudnn=8", "nccl"]}
      - {cuda: "11.7", from: pypi, package: "mxnet-cu117==1.9.1", archs: *sm50-86, cudnn: "8", conda: ["cudnn=8", "nccl"]}
      - {from: pypi, package: "mxnet==1.9.1"}
    source: *sources1
