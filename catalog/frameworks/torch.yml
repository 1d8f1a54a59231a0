---
# PyTorch releases for Linux x86_64. A build may repeat any field of its release to override it.
#   python       Pythons (3.5 and later) for which both torch and its companion have a wheel
#   numpy        the range that works, where the wheel's own requirement is too loose
#   glibc        least glibc; min_gcc: least gcc that compiles an extension
#   wheels       undeclared requirements. torchvision below 0.5 imports PILLOW_VERSION, which Pillow 7 removed. torch.utils.cpp_extension imports setuptools,
#                and from 1.8 to 2.1 pkg_resources.packaging, which setuptools 70 removed. In 1.9 and 1.10, torch.utils.tensorboard needs an older one still.
#   builds       from: pypi, pytorch (PyTorch's index, folder cuXYZ or cpu) or conda-forge. A build without `cuda` is for the CPU.
#                archs: capabilities with native code (PTX is not counted); cudnn: the version that the wheel carries or pins
#   cxx11_abi    it has libstdc++'s newer strings, which a compiled companion must have too
#   unconfirmed  fields that no listed source settles; `archs` here refers only to builds on PyTorch's index
# PyPI's builds were read from the wheels; those on PyTorch's index come from its build scripts and install instructions.
# torchvision 0.29.1 and later accept any torch from 2.14 on, so torch itself must be pinned. torchvision 0.26 and later refuse Python 3.14.1.
sources:
  torch-pypi: "PyPI file lists of torch and torchvision; in the wheels, METADATA, version.py, cpp_extension.py, the compiler checks in the headers and the libraries' architecture flags"
  torch-versions: "pytorch/pytorch.github.io _get_started/previous-versions.md, and its July 2026 copy in PyTorchKR/pytorch.kr"
  torch-builder: "pytorch/builder manywheel/build.sh, manywheel/build_cuda.sh and the cuDNN install scripts, on each release branch or as of the release date"
  torch-release: "pytorch/pytorch .ci/manywheel/build_cuda.sh at several commits, and a 2026 copy of its RELEASE.md"
  torch-matrix: "pytorch/test-infra tools/scripts/generate_binary_build_matrix.py, on the release branches"
  torch-use: "Install commands and run logs in public repositories, for variants on PyTorch's index that its instructions omit"
  torch-conda: "conda-forge package list; every listed Python was solved with the CPU build of pytorch and that torchvision"

frameworks:
  torch:
    title: PyTorch
    rank: 1
    aliases: [pytorch]
    role: pytorch
    checks:
      - ../../roles/pytorch/files/check_torch.py
      - ../../roles/pytorch/files/check_torch_compile.py
      - ../../roles/pytorch/files/check_torch_nvcc.py
      - ../../roles/pytorch/files/doubler.cpp
      - ../../roles/pytorch/files/doubler_kernel.cu
    libraries: ["torch/_C*.so", "torch/lib/*.so*"]
    library_prefixes: [libtorch, libc10]
    conda_name: pytorch
    source_order: [pytorch, conda-forge, pypi]
    # For the stacks and locks that hold one of these as an ordinary package.
    index_packages: [torchaudio, torchtext, xformers]
    brings_cuda: true
    cuda_build_runs_on_cpu: true
    has_extensions: true
    takes_url: true
    in_notebooks: true
    # Triton builds its launchers with a C compiler, and Inductor its CPU kernels with a C++ one.
    needs_c_compiler: ">=2"
    source: [torch-pypi, torch-versions, torch-conda]

torch:
  # 0.4.0 and 0.4.1 are on PyTorch's index only. torchvision up to 0.2.2 is pure Python and on PyPI only, where it is yanked: it needs an exact pin.
  "0.4.0":
    python: ["3.5", "3.6"]
    numpy: "<2"
    glibc: "2.17"
    min_gcc: 5
    companions: {torchvision: "0.2.1"}
    wheels: ["pillow<7", "setuptools"]
    builds:
      - {cuda: "8.0", from: pytorch, archs: &sm35-61 ["3.5", "5.0", "6.0", "6.1"], cudnn: "7.1"}
      - {cuda: "9.0", from: pytorch, archs: &sm35-70 ["3.5", "5.0", "6.0", "6.1", "7.0"], cudnn: "7.1"}
      - {cuda: "9.1", from: pytorch, archs: *sm35-70, cudnn: "7.1"}
      - {from: pytorch}
    unconfirmed: [companions, min_gcc]
    source: [torch-versions, torch-builder, torch-use]
  "0.4.1":
    python: &py35-37 ["3.5", "3.6", "3.7"]
    numpy: "<2"
    glibc: "2.17"
    min_gcc: 5
    companions: {torchvision: "0.2.1"}
    wheels: ["pillow<7", "setuptools"]
    builds:
      - {cuda: "8.0", from: pytorch, archs: *sm35-61, cudnn: "7.1"}
      - {cuda: "9.0", from: pytorch, archs: &sm35-70b ["3.5", "5.0", "6.0", "7.0"], cudnn: "7.1"}
      - {cuda: "9.2", from: pytorch, archs: *sm35-70, cudnn: "7.1"}
      - {from: pytorch}
    unconfirmed: [companions, min_gcc]
    source: [torch-versions, torch-builder]
  "1.0.0":
    python: *py35-37
    numpy: "<2"
    glibc: "2.17"
    min_gcc: 5
    companions: {torchvision: "0.2.1"}
    wheels: ["pillow<7", "setuptools"]
    builds:
      - {cuda: "8.0", from: pytorch, archs: *sm35-61, cudnn: "7.1"}
      - {cuda: "9.0", from: pypi, archs: *sm35-70b, cudnn: "7.4.1"}
      - {cuda: "10.0", from: pytorch, archs: &sm35-75 ["3.5", "5.0", "6.0", "6.1", "7.0", "7.5"], cudnn: "7.4.1"}
      - {from: pytorch}
    source: &sources1 [torch-pypi, torch-versions, torch-builder]
  "1.0.1":
    python: *py35-37
    numpy: "<2"
    glibc: "2.17"
    min_gcc: 5
    companions: {torchvision: "0.2.2.post3"}
    wheels: ["pillow<7", "setuptools"]
    builds:
      - {cuda: "9.0", from: pypi, archs: *sm35-70b, cudnn: "7.4.2"}
      - {cuda: "10.0", from: pytorch, archs: *sm35-75, cudnn: "7.4.2"}
      - {from: pytorch}
    source: *sources1
  # PyPI's torchvision 0.3.0 links libcudart.so.9.0, which only the CUDA 9.0 build carries.
  "1.1.0":
    python: *py35-37
    numpy: "<2"
    glibc: "2.17"
    min_gcc: 5
    companions: {torchvision: "0.3.0"}
    wheels: ["pillow<7", "setuptools"]
    builds:
      - {cuda: "9.0", from: pypi, archs: *sm35-70b, cudnn: "7.5.1"}
      - {cuda: "10.0", from: pytorch, companions: {torchvision: "0.2.2.post3"}, archs: *sm35-75, cudnn: "7.5.1"}
      - {from: pytorch, companions: {torchvision: "0.2.2.post3"}}
    source: *sources1
  "1.2.0":
    python: *py35-37
    numpy: "<2"
    glibc: "2.17"
    min_gcc: 5
    companions: {torchvision: "0.4.0"}
    wheels: ["pillow<7", "setuptools"]
    builds:
      - {cuda: "9.2", from: pytorch, archs: *sm35-70, cudnn: "7.6.2"}
      - {cuda: "10.0", from: pypi, archs: *sm35-75, cudnn: "7.6.2"}
      - {from: pytorch}
    source: *sources1
  "1.3.0":
    python: *py35-37
    numpy: "<2"
    glibc: "2.17"
    min_gcc: 5
    companions: {torchvision: "0.4.1"}
    wheels: ["pillow<7", "setuptools"]
    builds:
      - {cuda: "9.2", from: pytorch, archs: *sm35-70, cudnn: "7.6.3"}
      - {cuda: "10.0", from: pytorch, archs: *sm35-75, cudnn: "7.6.3"}
      - {cuda: "10.1", from: pypi, archs: *sm35-75, cudnn: "7.6.3"}
      - {from: pytorch}
    source: &sources2 [torch-pypi, torch-versions, torch-builder, torch-use]
  "1.3.1":
    python: *py35-37
    numpy: "<2"
    glibc: "2.17"
    min_gcc: 5
    companions: {torchvision: "0.4.2"}
    wheels: ["pillow<7", "setuptools"]
    builds:
      - {cuda: "9.2", from: pytorch, archs: &sm37-70 ["3.7", "5.0", "6.0", "6.1", "7.0"], cudnn: "7.6.3"}
      - {cuda: "10.0", from: pytorch, archs: &sm37-75 ["3.7", "5.0", "6.0", "6.1", "7.0", "7.5"], cudnn: "7.6.3"}
      - {cuda: "10.1", from: pypi, archs: *sm37-75, cudnn: "7.6.3"}
      - {from: pytorch}
    source: *sources2
  "1.4.0":
    python: &py35-38 ["3.5", "3.6", "3.7", "3.8"]
    numpy: "<2"
    glibc: "2.17"
    min_gcc: 5
    companions: {torchvision: "0.5.0"}
    wheels: ["setuptools"]
    builds:
      - {cuda: "9.2", from: pytorch, archs: *sm37-70, cudnn: "7.6.3"}
      - {cuda: "10.1", from: pypi, archs: *sm37-75, cudnn: "7.6.3"}
      - {from: pytorch}
    source: *sources1
  "1.5.0":
    python: *py35-38
    numpy: "<2"
    glibc: "2.17"
    min_gcc: 5
    companions: {torchvision: "0.6.0"}
    wheels: ["setuptools"]
    builds:
      - {cuda: "9.2", from: pytorch, archs: *sm37-70, cudnn: "7.6.3"}
      - {cuda: "10.1", from: pytorch, archs: *sm37-75, cudnn: "7.6.3"}
      - {cuda: "10.2", from: pypi, archs: *sm37-75, cudnn: "7.6.5"}
      - {from: pytorch}
    source: *sources1
  "1.5.1":
    python: *py35-38
    numpy: "<2"
    glibc: "2.17"
    min_gcc: 5
    companions: {torchvision: "0.6.1"}
    wheels: ["setuptools"]
    builds:
      - {cuda: "9.2", from: pytorch, archs: *sm37-70, cudnn: "7.6.3"}
      - {cuda: "10.1", from: pytorch, archs: *sm37-75, cudnn: "7.6.3"}
      - {cuda: "10.2", from: pypi, archs: *sm37-75, cudnn: "7.6.5"}
      - {from: pytorch}
    source: *sources1
  "1.6.0":
    python: &py36-38 ["3.6", "3.7", "3.8"]
    numpy: "<2"
    glibc: "2.17"
    min_gcc: 5
    companions: {torchvision: "0.7.0"}
    wheels: ["setuptools"]
    builds:
      - {cuda: "9.2", from: pytorch, archs: &sm37-70b ["3.7", "5.0", "6.0", "7.0"], cudnn: "7.6.3"}
      - {cuda: "10.1", from: pytorch, archs: *sm37-70b, cudnn: "7.6.3"}
      - {cuda: "10.2", from: pypi, archs: &sm37-75b ["3.7", "5.0", "6.0", "7.0", "7.5"], cudnn: "7.6.5"}
      - {from: pytorch}
    source: *sources1
  "1.7.0":
    python: *py36-38
    numpy: "<2"
    glibc: "2.17"
    min_gcc: 5
    companions: {torchvision: "0.8.1"}
    wheels: ["setuptools"]
    builds:
      - {cuda: "9.2", from: pytorch, archs: *sm37-70b, cudnn: "7.6.3"}
      - {cuda: "10.1", from: pytorch, archs: *sm37-75b, cudnn: "7.6.3"}
      - {cuda: "10.2", from: pypi, archs: *sm37-75b, cudnn: "7.6.5"}
      - {cuda: "11.0", from: pytorch, archs: &sm37-80 ["3.7", "5.0", "6.0", "7.0", "7.5", "8.0"], cudnn: "8.0.4"}
      - {from: pytorch}
    source: *sources2
  "1.7.1":
    python: &py36-39 ["3.6", "3.7", "3.8", "3.9"]
    numpy: "<2"
    glibc: "2.17"
    min_gcc: 5
    companions: {torchvision: "0.8.2"}
    wheels: ["setuptools"]
    builds:
      - {cuda: "9.2", from: pytorch, archs: *sm37-70b, cudnn: "7.6.3"}
      - {cuda: "10.1", from: pytorch, archs: *sm37-75b, cudnn: "7.6.3"}
      - {cuda: "10.2", from: pypi, archs: *sm37-75b, cudnn: "7.6.5"}
      - {cuda: "11.0", from: pytorch, archs: *sm37-80, cudnn: "8.0.5"}
      - {from: pytorch}
      - {from: conda-forge, python: ["3.7", "3.8"]}
    source: &sources3 [torch-pypi, torch-versions, torch-builder, torch-conda]
  "1.8.0":
    python: *py36-39
    numpy: "<2"
    glibc: "2.17"
    min_gcc: 5
    companions: {torchvision: "0.9.0"}
    wheels: ["setuptools<70"]
    builds:
      - {cuda: "10.2", from: pypi, archs: *sm37-70b, cudnn: "7.6.5"}
      - {cuda: "11.1", from: pytorch, archs: &sm37-86 ["3.7", "5.0", "6.0", "7.0", "7.5", "8.0", "8.6"], cudnn: "8.0.5"}
      - {from: pytorch}
      - {from: conda-forge, python: ["3.7", "3.9"]}
    source: *sources3
  "1.8.1":
    python: *py36-39
    numpy: "<2"
    glibc: "2.17"
    min_gcc: 5
    companions: {torchvision: "0.9.1"}
    wheels: ["setuptools<70"]
    builds:
      - {cuda: "10.1", from: pytorch, archs: *sm37-70b, cudnn: "7.6.3"}
      - {cuda: "10.2", from: pypi, archs: *sm37-70b, cudnn: "7.6.5"}
      - {cuda: "11.1", from: pytorch, archs: *sm37-86, cudnn: "8.0.5"}
      - {from: pytorch}
    source: *sources1
  "1.9.0":
    python: *py36-39
    numpy: "<2"
    glibc: "2.17"
    min_gcc: 5
    companions: {torchvision: "0.10.0"}
    wheels: ["setuptools<59.6"]
    builds:
      - {cuda: "10.2", from: pypi, archs: *sm37-70b, cudnn: "7.6.5"}
      - {cuda: "11.1", from: pytorch, archs: *sm37-86, cudnn: "8.0.5"}
      - {from: pytorch}
      - {from: conda-forge, python: ["3.9"], companions: {torchvision: "0.10.1"}}
    source: *sources3
  "1.9.1":
    python: *py36-39
    numpy: "<2"
    glibc: "2.17"
    min_gcc: 5
    companions: {torchvision: "0.10.1"}
    wheels: ["setuptools<59.6"]
    builds:
      - {cuda: "10.2", from: pypi, archs: *sm37-70b, cudnn: "7.6.5"}
      - {cuda: "11.1", from: pytorch, archs: *sm37-86, cudnn: "8.0.5"}
      - {from: pytorch}
      - {from: conda-forge, python: ["3.8"]}
    source: *sources3
  "1.10.0":
    python: *py36-39
    numpy: "<2"
    glibc: "2.17"
    min_gcc: 5
    companions: {torchvision: "0.11.1"}
    wheels: ["setuptools<59.6"]
    builds:
      - {cuda: "10.2", from: pypi, archs: *sm37-70b, cudnn: "7.6.5"}
      - {cuda: "11.1", from: pytorch, archs: *sm37-86, cudnn: "8.0.5"}
      - {cuda: "11.3", from: pytorch, archs: *sm37-86, cudnn: "8.2.0"}
      - {from: pytorch}
      - {from: conda-forge, python: ["3.7", "3.8"], companions: {torchvision: "0.11.2"}}
    source: &sources4 [torch-pypi, torch-versions, torch-builder, torch-use, torch-conda]
  "1.10.1":
    python: *py36-39
    numpy: "<2"
    glibc: "2.17"
    min_gcc: 5
    companions: {torchvision: "0.11.2"}
    wheels: ["setuptools<59.6"]
    builds:
      - {cuda: "10.2", from: pypi, archs: *sm37-70b, cudnn: "7.6.5"}
      - {cuda: "11.1", from: pytorch, archs: *sm37-86, cudnn: "8.0.5"}
      - {cuda: "11.3", from: pytorch, archs: *sm37-86, cudnn: "8.2.0"}
      - {from: pytorch}
    source: *sources2
  "1.10.2":
    python: &py37-39 ["3.7", "3.8", "3.9"]
    numpy: "<2"
    glibc: "2.17"
    min_gcc: 5
    companions: {torchvision: "0.11.3"}
    wheels: ["setuptools<59.6"]
    builds:
      - {cuda: "10.2", from: pypi, archs: *sm37-70b, cudnn: "7.6.5"}
      - {cuda: "11.1", from: pytorch, archs: *sm37-86, cudnn: "8.0.5"}
      - {cuda: "11.3", from: pytorch, archs: *sm37-86, cudnn: "8.2.0"}
      - {from: pytorch}
      - {from: conda-forge, python: ["3.7", "3.8"]}
    source: *sources4
  "1.11.0":
    python: &py37-310 ["3.7", "3.8", "3.9", "3.10"]
    numpy: "<2"
    glibc: "2.17"
    min_gcc: 5
    companions: {torchvision: "0.12.0"}
    wheels: ["setuptools<70"]
    builds:
      - {cuda: "10.2", from: pypi, archs: *sm37-70b, cudnn: "7.6.5"}
      - {cuda: "11.3", from: pytorch, archs: *sm37-86, cudnn: "8.2.0"}
      - {cuda: "11.5", from: pytorch, archs: *sm37-86, cudnn: "8.3.2"}
      - {from: pytorch}
      - {from: conda-forge, python: *py37-39}
    source: *sources4
  "1.12.0":
    python: *py37-310
    numpy: "<2"
    glibc: "2.17"
    min_gcc: 5
    companions: {torchvision: "0.13.0"}
    wheels: ["setuptools<70"]
    builds:
      - {cuda: "10.2", from: pypi, archs: *sm37-70b, cudnn: "7.6.5"}
      - {cuda: "11.3", from: pytorch, archs: *sm37-86, cudnn: "8.3.2"}
      - {cuda: "11.6", from: pytorch, archs: *sm37-86, cudnn: "8.3.2"}
      - {from: pytorch}
      - {from: conda-forge, python: ["3.10"]}
    source: *sources3
  "1.12.1":
    python: *py37-310
    numpy: "<2"
    glibc: "2.17"
    min_gcc: 5
    companions: {torchvision: "0.13.1"}
    wheels: ["setuptools<70"]
    builds:
      - {cuda: "10.2", from: pypi, archs: *sm37-70b, cudnn: "7.6.5"}
      - {cuda: "11.3", from: pytorch, archs: *sm37-86, cudnn: "8.3.2"}
      - {cuda: "11.6", from: pytorch, archs: *sm37-86, cudnn: "8.3.2"}
      - {from: pytorch}
      - {from: conda-forge, python: ["3.7", "3.10"], companions: {torchvision: "0.13.0"}}
    source: *sources3
  "1.13.0":
    python: *py37-310
    numpy: "<2"
    glibc: "2.17"
    min_gcc: 5
    companions: {torchvision: "0.14.0"}
    wheels: ["setuptools<70"]
    builds:
      - {cuda: "11.6", from: pytorch, archs: *sm37-86, cudnn: "8.3.2"}
      - {cuda: "11.7", from: pypi, archs: *sm37-86, cudnn: "8.5.0"}
      - {from: pytorch}
      - {from: conda-forge, python: ["3.8"]}
    source: *sources3
  "1.13.1":
    python: *py37-310
    numpy: "<2"
    glibc: "2.17"
    min_gcc: 5
    companions: {torchvision: "0.14.1"}
    wheels: ["setuptools<70"]
    builds:
      - {cuda: "11.6", from: pytorch, archs: *sm37-86, cudnn: "8.3.2"}
      - {cuda: "11.7", from: pypi, archs: *sm37-86, cudnn: "8.5.0"}
      - {from: pytorch}
      - {from: conda-forge, python: ["3.8", "3.9", "3.10"]}
    source: *sources3
  "2.0.0":
    python: &py38-311 ["3.8", "3.9", "3.10", "3.11"]
    numpy: "<2"
    glibc: "2.17"
    min_gcc: 7
    companions: {torchvision: "0.15.1"}
    wheels: ["setuptools<70"]
    builds:
      - {cuda: "11.7", from: pypi, archs: *sm37-86, cudnn: "8.5.0"}
      - {cuda: "11.8", from: pytorch, archs: &sm37-90 ["3.7", "5.0", "6.0", "7.0", "7.5", "8.0", "8.6", "9.0"], cudnn: "8.7.0"}
      - {from: pytorch}
      - {from: conda-forge, python: ["3.9", "3.10", "3.11"], companions: {torchvision: "0.15.2"}}
    unconfirmed: [min_gcc]
    source: *sources3
  "2.0.1":
    python: *py38-311
    numpy: "<2"
    glibc: "2.17"
    min_gcc: 7
    companions: {torchvision: "0.15.2"}
    wheels: ["setuptools<70"]
    builds:
      - {cuda: "11.7", from: pypi, archs: *sm37-86, cudnn: "8.5.0"}
      - {cuda: "11.8", from: pytorch, archs: *sm37-90, cudnn: "8.7.0"}
      - {from: pytorch}
    unconfirmed: [min_gcc]
    source: *sources1
  "2.1.0":
    python: *py38-311
    numpy: "<2"
    glibc: "2.17"
    min_gcc: 7
    companions: {torchvision: "0.16.0"}
    wheels: ["setuptools<70"]
    builds:
      - {cuda: "11.8", from: pytorch, archs: *sm37-90, cudnn: "8.7.0"}
      - {cuda: "12.1", from: pypi, archs: &sm50-90 ["5.0", "6.0", "7.0", "7.5", "8.0", "8.6", "9.0"], cudnn: "8.9.2"}
      - {from: pytorch}
      - {from: conda-forge, python: ["3.10", "3.11"], companions: {torchvision: "0.16.1"}}
    source: *sources3
  "2.1.1":
    python: *py38-311
    numpy: "<2"
    glibc: "2.17"
    min_gcc: 7
    companions: {torchvision: "0.16.1"}
    wheels: ["setuptools<70"]
    builds:
      - {cuda: "11.8", from: pytorch, archs: *sm37-90, cudnn: "8.7.0"}
      - {cuda: "12.1", from: pypi, archs: *sm50-90, cudnn: "8.9.2"}
      - {from: pytorch}
    source: *sources1
  "2.1.2":
    python: *py38-311
    numpy: "<2"
    glibc: "2.17"
    min_gcc: 7
    companions: {torchvision: "0.16.2"}
    wheels: ["setuptools<70"]
    builds:
      - {cuda: "11.8", from: pytorch, archs: *sm37-90, cudnn: "8.7.0"}
      - {cuda: "12.1", from: pypi, archs: *sm50-90, cudnn: "8.9.2"}
      - {from: pytorch}
      - {from: conda-forge, python: &py39-312 ["3.9", "3.10", "3.11", "3.12"], companions: {torchvision: "0.16.1"}}
    source: *sources3
  "2.2.0":
    python: &py38-312 ["3.8", "3.9", "3.10", "3.11", "3.12"]
    numpy: "<2"
    glibc: "2.17"
    min_gcc: 7
    companions: {torchvision: "0.17.0"}
    wheels: ["setuptools"]
    builds:
      - {cuda: "11.8", from: pytorch, archs: *sm37-90, cudnn: "8.7.0"}
      - {cuda: "12.1", from: pypi, archs: *sm50-90, cudnn: "8.9.2"}
      - {from: pytorch}
    source: *sources1
  "2.2.1":
    python: *py38-312
    numpy: "<2"
    glibc: "2.17"
    min_gcc: 7
    companions: {torchvision: "0.17.1"}
    wheels: ["setuptools"]
    builds:
      - {cuda: "11.8", from: pytorch, archs: *sm37-90, cudnn: "8.7.0"}
      - {cuda: "12.1", from: pypi, archs: *sm50-90, cudnn: "8.9.2"}
      - {from: pytorch}
    source: *sources1
  "2.2.2":
    python: *py38-312
    numpy: "<2"
    glibc: "2.17"
    min_gcc: 9
    companions: {torchvision: "0.17.2"}
    wheels: ["setuptools"]
    builds:
      - {cuda: "11.8", from: pytorch, archs: *sm37-90, cudnn: "8.7.0"}
      - {cuda: "12.1", from: pypi, archs: *sm50-90, cudnn: "8.9.2"}
      - {from: pytorch}
    source: *sources1
  "2.3.0":
    python: *py38-312
    glibc: "2.17"
    min_gcc: 9
    companions: {torchvision: "0.18.0"}
    wheels: ["setuptools"]
    builds:
      - {cuda: "11.8", from: pytorch, archs: *sm37-90, cudnn: "8.7.0"}
      - {cuda: "12.1", from: pypi, archs: *sm50-90, cudnn: "8.9.2"}
      - {from: pytorch}
      - {from: conda-forge, python: ["3.10", "3.11", "3.12"], companions: {torchvision: "0.18.1"}}
    source: *sources3
  "2.3.1":
    python: *py38-312
    glibc: "2.17"
    min_gcc: 9
    companions: {torchvision: "0.18.1"}
    wheels: ["setuptools"]
    builds:
      - {cuda: "11.8", from: pytorch, archs: *sm37-90, cudnn: "8.7.0"}
      - {cuda: "12.1", from: pypi, archs: *sm50-90, cudnn: "8.9.2"}
      - {from: pytorch}
      - {from: conda-forge, python: *py39-312}
    source: *sources3
  "2.4.0":
    python: *py38-312
    glibc: "2.17"
    min_gcc: 9
    companions: {torchvision: "0.19.0"}
    wheels: ["setuptools"]
    builds:
      - {cuda: "11.8", from: pytorch, archs: *sm37-90, cudnn: "9.1.0"}
      - {cuda: "12.1", from: pypi, archs: *sm50-90, cudnn: "9.1.0"}
      - {cuda: "12.4", from: pytorch, archs: *sm50-90, cudnn: "9.1.0"}
      - {from: pytorch}
      - {from: conda-forge, python: ["3.8", "3.10", "3.11"]}
    source: *sources3
  "2.4.1":
    python: *py38-312
    glibc: "2.17"
    min_gcc: 9
    companions: {torchvision: "0.19.1"}
    wheels: ["setuptools"]
    builds:
      - {cuda: "11.8", from: pytorch, archs: *sm37-90, cudnn: "9.1.0"}
      - {cuda: "12.1", from: pypi, archs: *sm50-90, cudnn: "9.1.0"}
      - {cuda: "12.4", from: pytorch, archs: *sm50-90, cudnn: "9.1.0"}
      - {from: pytorch}
      - {from: conda-forge, python: *py39-312}
    source: *sources3
  "2.5.0":
    python: *py39-312
    glibc: "2.17"
    min_gcc: 9
    companions: {torchvision: "0.20.0"}
    wheels: ["setuptools"]
    builds:
      - {cuda: "11.8", from: pytorch, archs: *sm37-90, cudnn: "9.1.0"}
      - {cuda: "12.1", from: pytorch, archs: *sm50-90, cudnn: "9.1.0"}
      - {cuda: "12.4", from: pypi, archs: *sm50-90, cudnn: "9.1.0"}
      - {from: pytorch}
    source: *sources1
  "2.5.1":
    python: *py39-312
    glibc: "2.17"
    min_gcc: 9
    companions: {torchvision: "0.20.1"}
    wheels: ["setuptools"]
    builds:
      - {cuda: "11.8", from: pytorch, archs: *sm37-90, cudnn: "9.1.0"}
      - {cuda: "12.1", from: pytorch, archs: *sm50-90, cudnn: "9.1.0"}
      - {cuda: "12.4", from: pypi, archs: *sm50-90, cudnn: "9.1.0"}
      - {from: pytorch}
      - {from: conda-forge, python: &py39-313 ["3.9", "3.10", "3.11", "3.12", "3.13"]}
    source: *sources3
  "2.6.0":
    python: *py39-313
    glibc: "2.17"
    min_gcc: 9
    companions: {torchvision: "0.21.0"}
    wheels: ["setuptools"]
    builds:
      - {cuda: "11.8", from: pytorch, archs: *sm37-90, cudnn: "9.1.0"}
      - {cuda: "12.4", from: pypi, archs: *sm50-90, cudnn: "9.1.0"}
      - {cuda: "12.6", from: pytorch, cxx11_abi: true, archs: *sm50-90, cudnn: "9.5.1", glibc: "2.28"}
      - {from: pytorch}
      - {from: conda-forge, python: *py39-313}
    source: &sources5 [torch-pypi, torch-versions, torch-release, torch-conda]
  # The 2.6 build script compiles 3.7 for CUDA 11.8; that of 2.7 was not seen, so 3.7 is left out.
  "2.7.0":
    cxx11_abi: true
    python: *py39-313
    glibc: "2.28"
    min_gcc: 9
    companions: {torchvision: "0.22.0"}
    wheels: ["setuptools"]
    builds:
      - {cuda: "11.8", from: pytorch, archs: *sm50-90, cudnn: "9.1.0"}
      - {cuda: "12.6", from: pypi, archs: *sm50-90, cudnn: "9.5.1"}
      - {cuda: "12.8", from: pytorch, archs: &sm75-120 ["7.5", "8.0", "8.6", "9.0", "10.0", "12.0"], cudnn: "9.7.1"}
      - {from: pytorch}
      - {from: conda-forge, python: ["3.11", "3.13"], glibc: "2.17"}
    unconfirmed: [archs]
    source: *sources5
  "2.7.1":
    cxx11_abi: true
    python: *py39-313
    glibc: "2.28"
    min_gcc: 9
    companions: {torchvision: "0.22.1"}
    wheels: ["setuptools"]
    builds:
      - {cuda: "11.8", from: pytorch, archs: *sm50-90, cudnn: "9.1.0"}
      - {cuda: "12.6", from: pypi, archs: *sm50-90, cudnn: "9.5.1"}
      - {cuda: "12.8", from: pytorch, archs: *sm75-120, cudnn: "9.7.1"}
      - {from: pytorch}
      - {from: conda-forge, python: ["3.9", "3.11", "3.12", "3.13"], companions: {torchvision: "0.22.0"}, glibc: "2.17"}
    unconfirmed: [archs]
    source: *sources5
  "2.8.0":
    cxx11_abi: true
    python: *py39-313
    glibc: "2.28"
    min_gcc: 9
    companions: {torchvision: "0.23.0"}
    wheels: ["setuptools"]
    builds:
      - {cuda: "12.6", from: pytorch, archs: *sm50-90, cudnn: "9.10.2"}
      - {cuda: "12.8", from: pypi, archs: &sm70-120 ["7.0", "7.5", "8.0", "8.6", "9.0", "10.0", "12.0"], cudnn: "9.10.2"}
      - {cuda: "12.9", from: pytorch, archs: *sm70-120, cudnn: "9.10.2"}
      - {from: pytorch}
      - {from: conda-forge, python: ["3.10", "3.11", "3.13"], glibc: "2.17"}
    source: *sources5
  "2.9.0":
    cxx11_abi: true
    python: &py310-314 ["3.10", "3.11", "3.12", "3.13", "3.14"]
    glibc: "2.28"
    min_gcc: 9
    companions: {torchvision: "0.24.0"}
    wheels: ["setuptools"]
    builds:
      - {cuda: "12.6", from: pytorch, archs: *sm50-90, cudnn: "9.10.2"}
      - {cuda: "12.8", from: pypi, archs: *sm70-120, cudnn: "9.10.2"}
      - {cuda: "13.0", from: pytorch, archs: *sm75-120, cudnn: "9.13.0"}
      - {from: pytorch}
    source: &sources6 [torch-pypi, torch-versions, torch-release]
  "2.9.1":
    cxx11_abi: true
    python: *py310-314
    glibc: "2.28"
    min_gcc: 9
    companions: {torchvision: "0.24.1"}
    wheels: ["setuptools"]
    builds:
      - {cuda: "12.6", from: pytorch, archs: *sm50-90, cudnn: "9.10.2"}
      - {cuda: "12.8", from: pypi, archs: *sm70-120, cudnn: "9.10.2"}
      - {cuda: "13.0", from: pytorch, archs: *sm75-120, cudnn: "9.13.0"}
      - {from: pytorch}
      - {from: conda-forge, python: ["3.10", "3.11", "3.12", "3.13"], glibc: "2.17"}
    source: *sources5
  "2.10.0":
    cxx11_abi: true
    python: *py310-314
    glibc: "2.28"
    min_gcc: 9
    companions: {torchvision: "0.25.0"}
    wheels: ["setuptools"]
    builds:
      - {cuda: "12.6", from: pytorch, archs: *sm50-90, cudnn: "9.10.2"}
      - {cuda: "12.8", from: pypi, archs: *sm70-120, cudnn: "9.10.2"}
      - {cuda: "13.0", from: pytorch, archs: *sm75-120, cudnn: "9.15.1"}
      - {from: pytorch}
      - {from: conda-forge, python: *py310-314, glibc: "2.17"}
    source: *sources5
  "2.11.0":
    cxx11_abi: true
    python: *py310-314
    glibc: "2.28"
    min_gcc: 9
    companions: {torchvision: "0.26.0"}
    builds:
      - {cuda: "12.6", from: pytorch, archs: *sm50-90, cudnn: "9.10.2"}
      - {cuda: "12.8", from: pytorch, archs: *sm75-120, cudnn: "9"}
      - {cuda: "13.0", from: pypi, archs: *sm75-120, cudnn: "9.19.0"}
      - {from: pytorch}
    source: *sources6
  "2.12.0":
    cxx11_abi: true
    python: *py310-314
    glibc: "2.28"
    min_gcc: 11
    companions: {torchvision: "0.27.0"}
    builds:
      - {cuda: "12.6", from: pytorch, archs: *sm50-90, cudnn: "9.10.2"}
      - {cuda: "13.0", from: pypi, archs: *sm75-120, cudnn: "9.20.0"}
      - {cuda: "13.2", from: pytorch, archs: *sm75-120, cudnn: "9.20.0"}
      - {from: pytorch}
    unconfirmed: [min_gcc]
    source: *sources6
  "2.12.1":
    cxx11_abi: true
    python: *py310-314
    glibc: "2.28"
    min_gcc: 11
    companions: {torchvision: "0.27.1"}
    builds:
      - {cuda: "12.6", from: pytorch, archs: *sm50-90, cudnn: "9.10.2"}
      - {cuda: "13.0", from: pypi, archs: *sm75-120, cudnn: "9.20.0"}
      - {cuda: "13.2", from: pytorch, archs: *sm75-120, cudnn: "9.20.0"}
      - {from: pytorch}
      - {from: conda-forge, python: ["3.11"], glibc: "2.17"}
    unconfirmed: [min_gcc]
    source: *sources5
  "2.13.0":
    cxx11_abi: true
    python: *py310-314
    glibc: "2.28"
    min_gcc: 11
    companions: {torchvision: "0.28.0"}
    builds:
      - {cuda: "12.6", from: pytorch, archs: *sm50-90, cudnn: "9.10.2"}
      - {cuda: "12.9", from: pytorch, archs: *sm75-120, cudnn: "9"}
      - {cuda: "13.0", from: pypi, archs: *sm75-120, cudnn: "9.20.0"}
      - {cuda: "13.2", from: pytorch, archs: *sm75-120, cudnn: "9.20.0"}
      - {from: pytorch}
      - {from: conda-forge, python: ["3.11", "3.12"], glibc: "2.17"}
    unconfirmed: [archs, min_gcc]
    source: [torch-pypi, torch-release, torch-matrix, torch-use, torch-conda]
  "2.14.0":
    cxx11_abi: true
    python: *py310-314
    glibc: "2.28"
    min_gcc: 11
    companions: {torchvision: "0.29.0"}
    builds:
      - {cuda: "12.6", from: pytorch, archs: *sm50-90, cudnn: "9.10.2"}
      - {cuda: "13.0", from: pypi, archs: *sm75-120, cudnn: "9.24.0"}
      - {cuda: "13.2", from: pytorch, archs: *sm75-120, cudnn: "9.24.0"}
      - {from: pytorch}
    source: &sources7 [torch-pypi, torch-release, torch-matrix]
  "2.14.1":
    cxx11_abi: true
    python: *py310-314
    glibc: "2.28"
    min_gcc: 11
    companions: {torchvision: "0.29.1"}
    builds:
      - {cuda: "12.6", from: pytorch, archs: *sm50-90, cudnn: "9.10.2"}
      - {cuda: "13.0", from: pypi, archs: *sm75-120, cudnn: "9.24.0"}
      - {cuda: "13.2", from: pytorch, archs: *sm75-120, cudnn: "9.24.0"}
      - {from: pytorch}
    source: *sources7
  # A CUDA 13.0 build was planned for 2.15; it is left out until one is seen.
  "2.15.0":
    cxx11_abi: true
    python: &py311-315 ["3.11", "3.12", "3.13", "3.14", "3.15"]
    glibc: "2.28"
    min_gcc: 11
    companions: {torchvision: "0.29.2"}
    builds:
      - {cuda: "13.2", from: pypi, archs: *sm75-120, cudnn: "9.26.0"}
      - {cuda: "13.4", from: pytorch, archs: *sm75-120, cudnn: "9"}
      - {from: pytorch}
    unconfirmed: [archs]
    source: [torch-pypi, torch-use]
  "2.16.0":
    cxx11_abi: true
    python: *py311-315
    glibc: "2.28"
    min_gcc: 11
    companions: {torchvision: "0.29.2"}
    builds:
      - {cuda: "13.2", from: pypi, archs: *sm75-120, cudnn: "9.28.1"}
      - {cuda: "13.4", from: pytorch, archs: *sm75-120, cudnn: "9"}
      - {from: pytorch}
    unconfirmed: [archs]
    source: [torch-pypi, torch-use]
