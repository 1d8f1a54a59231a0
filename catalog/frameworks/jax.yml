---
# JAX releases for Linux x86_64. docs/development/catalog.md describes the fields.
# Its GPU code is in a plugin, of which PyPI has none before 0.4.23 for CUDA 12 and 0.4.22 for CUDA 11. Releases whose jaxlib is gone from PyPI are left out.
#   numpy, helps  JAX caps neither NumPy nor SciPy, so these are of its time, or the last that it was tried with.
#                 SciPy 1.13 removed functions that it imports up to 0.4.25.
#   builds        the first has the CUDA of the release's time. The others let it share a stack, or run on an older C library.
#                 Alone, a build for CUDA 12 gets cuDNN 9.10, the last with code for Maxwell, Pascal and Volta.
#                 NVIDIA's wheel of ptxas 12.9 has no __init__.py, which earlier releases need in order to find it.
sources:
  jax-pypi: "PyPI file lists of jax, jaxlib and the plugins; METADATA of each release; the GPU code in each release's plugin"
  jax-docs: "docs.jax.dev: the installation page and the changelog"

frameworks:
  jax:
    title: JAX
    rank: 5
    role: jax
    gpu_extras: ["cuda*"]
    gpu_packages: ["jax-cuda[0-9]*-plugin", "jax-cuda[0-9]*-pjrt"]
    checks: [../../roles/jax/files/check_jax.py, ../../roles/stack/files/loaded_by_name.py]
    uses_xla: true
    in_notebooks: true
    source: [jax-pypi]

jax:
  "0.4.13":
    python: ["3.8", "3.9", "3.10", "3.11"]
    numpy: ">=1.21,<2"
    companions: {jaxlib: same}
    helps: ["scipy<1.13"]
    sdists: [jax]
    builds:
      - {from: pypi}
    source: [jax-pypi, jax-docs]
  "0.4.18":
    alike: ["0.4.19", "0.4.20", "0.4.21"]
    python: ["3.9", "3.10", "3.11", "3.12"]
    numpy: ">=1.22,<2"
    companions: {jaxlib: same}
    wheels: ["ml-dtypes>=0.2.0"]
    helps: ["scipy<1.13"]
    builds:
      - {from: pypi}
    source: [jax-pypi, jax-docs]
  "0.4.22":
    python: ["3.9", "3.10", "3.11", "3.12"]
    numpy: ">=1.22,<2"
    companions: {jaxlib: same}
    wheels: ["ml-dtypes>=0.2.0"]
    helps: ["scipy<1.13"]
    builds:
      - {cuda: "11.8", archs: &sm50-90 ["5.0", "6.0", "7.0", "8.0", "9.0"], cudnn: "8.9.6", takes_cudnn: ">=8.9,<9", cuda_wheels: &libraries1 [cublas, cudart, cufft, cupti, cusolver, cusparse, nvcc, nvrtc], wheels: ["ml-dtypes>=0.2.0", "jax-cuda11-plugin==0.4.22", "nvidia-nccl-cu11"]}
      - {from: pypi}
    source: [jax-pypi, jax-docs]
  "0.4.23":
    python: ["3.9", "3.10", "3.11", "3.12"]
    numpy: ">=1.22,<2"
    companions: {jaxlib: same}
    wheels: ["ml-dtypes>=0.2.0"]
    helps: ["scipy<1.13"]
    builds:
      - &cuda12-1 {cuda: "12.4", package: "jax[cuda12]", archs: *sm50-90, cudnn: "8.9.7", takes_cudnn: ">=8.9.7,<9", cuda_wheels: &libraries2 [cublas, cudart, cufft, cupti, curand, cusolver, cusparse, nvjitlink, nvrtc], wheels: ["ml-dtypes>=0.2.0", "nvidia-cuda-nvcc-cu12==12.6.*"]}
      - {<<: *cuda12-1, cuda: ["12.3", "12.5", "12.6", "12.8", "12.9"], second_choice: true}
      - {cuda: "11.8", archs: *sm50-90, cudnn: "8.9.6", takes_cudnn: ">=8.9,<9", cuda_wheels: *libraries1, wheels: ["ml-dtypes>=0.2.0", "jax-cuda11-plugin==0.4.23", "nvidia-nccl-cu11"]}
      - {from: pypi}
    source: [jax-pypi, jax-docs]
  "0.4.24":
    python: ["3.9", "3.10", "3.11", "3.12"]
    numpy: ">=1.22,<2"
    companions: {jaxlib: same}
    wheels: ["ml-dtypes>=0.2.0"]
    helps: ["scipy<1.13"]
    builds:
      - &cuda12-2 {cuda: "12.4", package: "jax[cuda12]", archs: *sm50-90, cudnn: "8.9.7", takes_cudnn: ">=8.9.7,<9", cuda_wheels: *libraries2, wheels: ["ml-dtypes>=0.2.0", "nvidia-cuda-nvcc-cu12==12.6.*"]}
      - {<<: *cuda12-2, cuda: ["12.3", "12.5", "12.6", "12.8", "12.9"], second_choice: true}
      - {cuda: "11.8", archs: *sm50-90, cudnn: "8.9.6", takes_cudnn: ">=8.9,<9", cuda_wheels: *libraries1, wheels: ["ml-dtypes>=0.2.0", "jax-cuda11-plugin==0.4.24", "nvidia-nccl-cu11"]}
      - {from: pypi}
    source: [jax-pypi, jax-docs]
  "0.4.25":
    python: ["3.9", "3.10", "3.11", "3.12"]
    numpy: ">=1.22,<2"
    companions: {jaxlib: same}
    wheels: ["ml-dtypes>=0.2.0"]
    helps: ["scipy<1.13"]
    builds:
      - &cuda12-3 {cuda: "12.4", package: "jax[cuda12]", archs: *sm50-90, cudnn: "8.9.7", takes_cudnn: ">=8.9.7,<9", cuda_wheels: *libraries2, wheels: ["ml-dtypes>=0.2.0", "nvidia-cuda-nvcc-cu12==12.6.*"]}
      - {<<: *cuda12-3, cuda: ["12.3", "12.5", "12.6", "12.8", "12.9"], second_choice: true}
      - {cuda: "11.8", archs: *sm50-90, cudnn: "8.9.6", takes_cudnn: ">=8.9,<9", cuda_wheels: *libraries1, wheels: ["ml-dtypes>=0.2.0", "jax-cuda11-plugin==0.4.25", "nvidia-nccl-cu11"]}
      - {from: pypi}
    source: [jax-pypi, jax-docs]
  "0.4.26":
    alike: ["0.4.27", "0.4.28"]
    python: ["3.9", "3.10", "3.11", "3.12"]
    numpy: ">=1.22,<2.4"
    companions: {jaxlib: same}
    wheels: ["ml-dtypes>=0.2.0"]
    helps: ["scipy<1.17"]
    builds:
      - &cuda12-4 {cuda: "12.4", package: "jax[cuda12]", archs: *sm50-90, cudnn: "8.9.7", takes_cudnn: ">=8.9.2,<9", cuda_wheels: *libraries2, wheels: ["ml-dtypes>=0.2.0", "nvidia-cuda-nvcc-cu12==12.6.*"]}
      - {<<: *cuda12-4, cuda: ["12.1", "12.2", "12.3", "12.5", "12.6", "12.8", "12.9"], second_choice: true}
      - {from: pypi}
    source: [jax-pypi, jax-docs]
  "0.4.29":
    python: ["3.9", "3.10", "3.11", "3.12"]
    numpy: ">=1.22,<2.4"
    companions: {jaxlib: same}
    wheels: ["ml-dtypes>=0.4.0"]
    helps: ["scipy<1.17"]
    builds:
      - &cuda12-5 {cuda: "12.6", package: "jax[cuda12]", archs: *sm50-90, cudnn: "9.10.2", takes_cudnn: ">=9.1,<10", cuda_wheels: *libraries2, wheels: ["ml-dtypes>=0.4.0", "nvidia-cuda-nvcc-cu12==12.6.*"]}
      - {<<: *cuda12-5, cuda: ["12.1", "12.2", "12.3", "12.4", "12.5", "12.8", "12.9"], second_choice: true}
      - {from: pypi}
    source: [jax-pypi, jax-docs]
  "0.4.30":
    python: ["3.9", "3.10", "3.11", "3.12"]
    numpy: ">=1.22,<2.4"
    companions: {jaxlib: same}
    wheels: ["ml-dtypes>=0.2.0"]
    helps: ["scipy<1.17"]
    builds:
      - &cuda12-6 {cuda: "12.6", package: "jax[cuda12]", archs: *sm50-90, cudnn: "9.10.2", takes_cudnn: ">=9.1,<10", cuda_wheels: *libraries2, wheels: ["ml-dtypes>=0.2.0", "nvidia-cuda-nvcc-cu12==12.6.*"]}
      - {<<: *cuda12-6, cuda: ["12.1", "12.2", "12.3", "12.4", "12.5", "12.8", "12.9"], second_choice: true}
      - {from: pypi}
    source: [jax-pypi, jax-docs]
  "0.4.31":
    alike: ["0.4.33"]
    python: ["3.10", "3.11", "3.12"]
    numpy: ">=1.24,<2.4"
    companions: {jaxlib: same}
    wheels: ["ml-dtypes>=0.2.0"]
    helps: ["scipy<1.17"]
    builds:
      - &cuda12-7 {cuda: "12.6", package: "jax[cuda12]", archs: *sm50-90, cudnn: "9.10.2", takes_cudnn: ">=9.1,<10", cuda_wheels: *libraries2, wheels: ["ml-dtypes>=0.2.0", "nvidia-cuda-nvcc-cu12==12.6.*"]}
      - {<<: *cuda12-7, cuda: ["12.1", "12.2", "12.3", "12.4", "12.5", "12.8", "12.9"], second_choice: true}
      - {from: pypi}
    source: [jax-pypi, jax-docs]
  "0.4.34":
    python: ["3.10", "3.11", "3.12", "3.13"]
    numpy: ">=1.24,<2.4"
    companions: {jaxlib: same}
    wheels: ["ml-dtypes>=0.2.0"]
    helps: ["scipy<1.17"]
    builds:
      - &cuda12-8 {cuda: "12.6", package: "jax[cuda12]", archs: *sm50-90, cudnn: "9.10.2", takes_cudnn: ">=9.1,<10", cuda_wheels: *libraries2, wheels: ["ml-dtypes>=0.2.0", "nvidia-cuda-nvcc-cu12==12.6.*"]}
      - {<<: *cuda12-8, cuda: ["12.1", "12.2", "12.3", "12.4", "12.5", "12.8", "12.9"], second_choice: true}
      - {from: pypi}
    source: [jax-pypi, jax-docs]
  # Its extra for CUDA requires the jaxlib before its own, so the plugin is named instead.
  "0.4.35":
    python: ["3.10", "3.11", "3.12", "3.13"]
    numpy: ">=1.24,<2.4"
    companions: {jaxlib: same}
    wheels: ["ml-dtypes>=0.4.0"]
    helps: ["scipy<1.17"]
    builds:
      - &plugin-by-name {cuda: "12.6", archs: *sm50-90, cudnn: "9.10.2", takes_cudnn: ">=9.1,<10", cuda_wheels: *libraries2, wheels: ["ml-dtypes>=0.4.0", "nvidia-cuda-nvcc-cu12==12.6.*", "jax-cuda12-plugin[with-cuda]==0.4.35"]}
      - {<<: *plugin-by-name, cuda: ["12.1", "12.2", "12.3", "12.4", "12.5", "12.8", "12.9"], second_choice: true}
      - {from: pypi}
    source: [jax-pypi, jax-docs]
  "0.4.36":
    python: ["3.10", "3.11", "3.12", "3.13"]
    numpy: ">=1.24,<2.4"
    companions: {jaxlib: same}
    wheels: ["ml-dtypes>=0.4.0"]
    helps: ["scipy<1.17"]
    builds:
      - &cuda12-9 {cuda: "12.6", package: "jax[cuda12]", archs: *sm50-90, cudnn: "9.10.2", takes_cudnn: ">=9.1,<10", cuda_wheels: *libraries2, wheels: ["ml-dtypes>=0.4.0", "nvidia-cuda-nvcc-cu12==12.6.*"]}
      - {<<: *cuda12-9, cuda: ["12.1", "12.2", "12.3", "12.4", "12.5", "12.8", "12.9"], second_choice: true}
      - {from: pypi}
    source: [jax-pypi, jax-docs]
  "0.4.37":
    python: ["3.10", "3.11", "3.12", "3.13"]
    numpy: ">=1.24,<2.4"
    companions: {jaxlib: "0.4.36"}
    wheels: ["ml-dtypes>=0.4.0"]
    helps: ["scipy<1.17"]
    builds:
      - &cuda12-10 {cuda: "12.6", package: "jax[cuda12]", archs: *sm50-90, cudnn: "9.10.2", takes_cudnn: ">=9.1,<10", cuda_wheels: *libraries2, wheels: ["ml-dtypes>=0.4.0", "nvidia-cuda-nvcc-cu12==12.6.*"]}
      - {<<: *cuda12-10, cuda: ["12.1", "12.2", "12.3", "12.4", "12.5", "12.8", "12.9"], second_choice: true}
      - {from: pypi}
    source: [jax-pypi, jax-docs]
  "0.4.38":
    python: ["3.10", "3.11", "3.12", "3.13"]
    numpy: ">=1.24,<2.4"
    companions: {jaxlib: same}
    wheels: ["ml-dtypes>=0.4.0"]
    helps: ["scipy<1.17"]
    builds:
      - &cuda12-11 {cuda: "12.6", package: "jax[cuda12]", archs: *sm50-90, cudnn: "9.10.2", takes_cudnn: ">=9.1,<10", cuda_wheels: *libraries2, wheels: ["ml-dtypes>=0.4.0", "nvidia-cuda-nvcc-cu12==12.6.*"]}
      - {<<: *cuda12-11, cuda: ["12.1", "12.2", "12.3", "12.4", "12.5", "12.8", "12.9"], second_choice: true}
      - {from: pypi}
    source: [jax-pypi, jax-docs]
  "0.5.0":
    alike: ["0.5.1"]
    python: ["3.10", "3.11", "3.12", "3.13"]
    numpy: ">=1.25,<2.4"
    companions: {jaxlib: same}
    wheels: ["ml-dtypes>=0.4.0"]
    helps: ["scipy<1.17"]
    builds:
      - &cuda12-12 {cuda: "12.6", package: "jax[cuda12]", archs: *sm50-90, cudnn: "9.10.2", takes_cudnn: ">=9.1,<10", cuda_wheels: *libraries2, wheels: ["ml-dtypes>=0.4.0", "nvidia-cuda-nvcc-cu12==12.6.*"]}
      - {<<: *cuda12-12, cuda: ["12.1", "12.2", "12.3", "12.4", "12.5", "12.8", "12.9"], second_choice: true}
      - {from: pypi}
    source: [jax-pypi, jax-docs]
  "0.5.2":
    python: ["3.10", "3.11", "3.12", "3.13"]
    numpy: ">=1.25,<2.4"
    companions: {jaxlib: "0.5.1"}
    wheels: ["ml-dtypes>=0.4.0"]
    helps: ["scipy<1.17"]
    builds:
      - &cuda12-13 {cuda: "12.6", package: "jax[cuda12]", archs: *sm50-90, cudnn: "9.10.2", takes_cudnn: ">=9.1,<10", cuda_wheels: *libraries2, wheels: ["ml-dtypes>=0.4.0", "nvidia-cuda-nvcc-cu12==12.6.*"]}
      - {<<: *cuda12-13, cuda: ["12.1", "12.2", "12.3", "12.4", "12.5", "12.8", "12.9"], second_choice: true}
      - {from: pypi}
    source: [jax-pypi, jax-docs]
  "0.5.3":
    python: ["3.10", "3.11", "3.12", "3.13"]
    numpy: ">=1.25,<2.4"
    companions: {jaxlib: same}
    wheels: ["ml-dtypes>=0.4.0"]
    helps: ["scipy<1.17"]
    builds:
      - &cuda12-14 {cuda: "12.6", package: "jax[cuda12]", archs: *sm50-90, cudnn: "9.10.2", takes_cudnn: ">=9.1,<10", cuda_wheels: *libraries2, wheels: ["ml-dtypes>=0.4.0", "nvidia-cuda-nvcc-cu12==12.6.*"]}
      - {<<: *cuda12-14, cuda: ["12.1", "12.2", "12.3", "12.4", "12.5", "12.8", "12.9"], second_choice: true}
      - {from: pypi}
    source: [jax-pypi, jax-docs]
  "0.6.0":
    python: ["3.10", "3.11", "3.12", "3.13"]
    numpy: ">=1.25,<2.4"
    companions: {jaxlib: same}
    wheels: ["ml-dtypes>=0.5.0"]
    helps: ["scipy<1.17"]
    builds:
      - &cuda12-15 {cuda: "12.8", package: "jax[cuda12]", archs: &sm50-120 ["5.0", "6.0", "7.0", "8.0", "9.0", "10.0", "12.0"], cudnn: "9.10.2", takes_cudnn: ">=9.8,<10", cuda_wheels: *libraries2, wheels: ["ml-dtypes>=0.5.0", "nvidia-cuda-nvcc-cu12==12.8.*"]}
      - {<<: *cuda12-15, cuda: ["12.1", "12.2", "12.3", "12.4", "12.5", "12.6", "12.9"], second_choice: true}
      - {from: pypi}
    source: [jax-pypi, jax-docs]
  "0.6.1":
    python: ["3.10", "3.11", "3.12", "3.13"]
    numpy: ">=1.25,<2.4"
    companions: {jaxlib: same}
    wheels: ["ml-dtypes>=0.5.0"]
    helps: ["scipy<1.17"]
    builds:
      - &cuda12-16 {cuda: "12.8", package: "jax[cuda12]", archs: *sm50-120, cudnn: "9.10.2", takes_cudnn: ">=9.8,<10", cuda_wheels: *libraries2, wheels: ["ml-dtypes>=0.5.0", "nvidia-cuda-nvcc-cu12==12.8.*"]}
      - {<<: *cuda12-16, cuda: ["12.1", "12.2", "12.3", "12.4", "12.5", "12.6"], second_choice: true}
      - {from: pypi}
    source: [jax-pypi, jax-docs]
  "0.6.2":
    python: ["3.10", "3.11", "3.12", "3.13"]
    numpy: ">=1.26,<2.4"
    companions: {jaxlib: same}
    wheels: ["ml-dtypes>=0.5.0"]
    helps: ["scipy<1.17"]
    builds:
      - &cuda12-17 {cuda: "12.9", package: "jax[cuda12]", archs: *sm50-120, cudnn: "9.10.2", takes_cudnn: ">=9.8,<10", cuda_wheels: *libraries2, wheels: ["ml-dtypes>=0.5.0", "nvidia-cuda-nvcc-cu12==12.9.*"]}
      - {<<: *cuda12-17, cuda: ["12.1", "12.2", "12.3", "12.4", "12.5", "12.6", "12.8"], second_choice: true}
      - {from: pypi}
    source: [jax-pypi, jax-docs]
  "0.7.0":
    python: ["3.11", "3.12", "3.13"]
    numpy: ">=1.26,<2.4"
    companions: {jaxlib: same}
    wheels: ["ml-dtypes>=0.5.0"]
    helps: ["scipy<1.17"]
    builds:
      - &cuda12-18 {cuda: "12.9", package: "jax[cuda12]", archs: *sm50-120, cudnn: "9.10.2", takes_cudnn: ">=9.8,<10", cuda_wheels: *libraries2, wheels: ["ml-dtypes>=0.5.0", "nvidia-cuda-nvcc-cu12==12.9.*"]}
      - {<<: *cuda12-18, cuda: ["12.1", "12.2", "12.3", "12.4", "12.5", "12.6", "12.8"], second_choice: true}
      - {from: pypi}
    source: [jax-pypi, jax-docs]
  "0.7.1":
    python: ["3.11", "3.12", "3.13", "3.14"]
    glibc: "2.27"
    numpy: ">=1.26,<2.4"
    companions: {jaxlib: same}
    wheels: ["ml-dtypes>=0.5.0"]
    helps: ["scipy<1.17"]
    builds:
      - &cuda12-19 {cuda: "12.9", package: "jax[cuda12]", archs: *sm50-120, cudnn: "9.10.2", takes_cudnn: ">=9.8,<10", cuda_wheels: *libraries2, wheels: ["ml-dtypes>=0.5.0", "nvidia-cuda-nvcc-cu12==12.9.*"]}
      - {<<: *cuda12-19, cuda: ["12.1", "12.2", "12.3", "12.4", "12.5", "12.6", "12.8"], second_choice: true}
      - {from: pypi}
    source: [jax-pypi, jax-docs]
  "0.7.2":
    alike: ["0.8.0", "0.8.1"]
    python: ["3.11", "3.12", "3.13", "3.14"]
    glibc: "2.27"
    numpy: ">=2.0,<2.4"
    companions: {jaxlib: same}
    wheels: ["ml-dtypes>=0.5.0"]
    helps: ["scipy<1.17"]
    builds:
      - &cuda12-20 {cuda: "12.9", package: "jax[cuda12]", archs: *sm50-120, cudnn: "9.10.2", takes_cudnn: ">=9.8,<10", cuda_wheels: *libraries2, wheels: ["ml-dtypes>=0.5.0", "nvidia-cuda-nvcc-cu12==12.9.*"]}
      - {<<: *cuda12-20, cuda: ["12.1", "12.2", "12.3", "12.4", "12.5", "12.6", "12.8"], second_choice: true}
      - {cuda: ["13.0", "13.1", "13.2", "13.3", "13.4"], package: "jax[cuda13]", archs: &sm75-120 ["7.5", "8.0", "9.0", "10.0", "12.0"], cudnn: "9", takes_cudnn: ">=9.12,<10", cuda_wheels: &libraries3 [crt, cublas, cudart, cufft, cupti, cusolver, cusparse, nvcc, nvjitlink, nvrtc, nvvm]}
      - {from: pypi}
    source: [jax-pypi, jax-docs]
  "0.8.2":
    alike: ["0.8.3", "0.9.0", "0.9.0.1", "0.9.1", "0.9.2", "0.10.0", "0.10.1", "0.10.2"]
    python: ["3.11", "3.12", "3.13", "3.14"]
    glibc: "2.27"
    numpy: ">=2.0,<2.7"
    companions: {jaxlib: same}
    wheels: ["ml-dtypes>=0.5.0"]
    builds:
      - &cuda12-21 {cuda: "12.9", package: "jax[cuda12]", archs: *sm50-120, cudnn: "9.10.2", takes_cudnn: ">=9.8,<10", cuda_wheels: *libraries2, wheels: ["ml-dtypes>=0.5.0", "nvidia-cuda-nvcc-cu12==12.9.*"]}
      - {<<: *cuda12-21, cuda: ["12.1", "12.2", "12.3", "12.4", "12.5", "12.6", "12.8"], second_choice: true}
      - {cuda: ["13.0", "13.1", "13.2", "13.3", "13.4"], package: "jax[cuda13]", archs: *sm75-120, cudnn: "9", takes_cudnn: ">=9.12,<10", cuda_wheels: *libraries3}
      - {from: pypi}
    source: [jax-pypi, jax-docs]
  "0.11.0":
    python: ["3.12", "3.13", "3.14"]
    glibc: "2.27"
    numpy: ">=2.1,<2.7"
    companions: {jaxlib: same}
    wheels: ["ml-dtypes>=0.5.0"]
    builds:
      - &cuda12-22 {cuda: "12.9", package: "jax[cuda12]", archs: *sm50-120, cudnn: "9.10.2", takes_cudnn: ">=9.8,<10", cuda_wheels: *libraries2, wheels: ["ml-dtypes>=0.5.0", "nvidia-cuda-nvcc-cu12==12.9.*"]}
      - {<<: *cuda12-22, cuda: ["12.1", "12.2", "12.3", "12.4", "12.5", "12.6", "12.8"], second_choice: true}
      - {cuda: ["13.0", "13.1", "13.2", "13.3", "13.4"], package: "jax[cuda13]", archs: *sm75-120, cudnn: "9", takes_cudnn: ">=9.12,<10", cuda_wheels: *libraries3}
      - {from: pypi}
    source: [jax-pypi, jax-docs]
  "0.11.1":
    python: ["3.12", "3.13", "3.14", "3.15"]
    glibc: "2.27"
    numpy: ">=2.1,<2.7"
    companions: {jaxlib: same}
    wheels: ["ml-dtypes>=0.5.0"]
    builds:
      - &cuda12-23 {cuda: "12.9", package: "jax[cuda12]", archs: *sm50-120, cudnn: "9.10.2", takes_cudnn: ">=9.8,<10", cuda_wheels: *libraries2, wheels: ["ml-dtypes>=0.5.0", "nvidia-cuda-nvcc-cu12==12.9.*"]}
      - {<<: *cuda12-23, cuda: ["12.1", "12.2", "12.3", "12.4", "12.5", "12.6", "12.8"], second_choice: true}
      - {cuda: ["13.0", "13.1", "13.2", "13.3", "13.4"], package: "jax[cuda13]", archs: *sm75-120, cudnn: "9", takes_cudnn: ">=9.12,<10", cuda_wheels: *libraries3}
      - {from: pypi}
    source: [jax-pypi, jax-docs]
  "0.11.2":
    python: ["3.12", "3.13", "3.14", "3.15"]
    glibc: "2.27"
    numpy: ">=2.1,<2.7"
    companions: {jaxlib: same}
    wheels: ["ml-dtypes>=0.5.0"]
    builds:
      - &cuda12-24 {cuda: "12.9", package: "jax[cuda12]", archs: *sm50-120, cudnn: "9.10.2", takes_cudnn: ">=9.10.2,<10", cuda_wheels: *libraries2, wheels: ["ml-dtypes>=0.5.0", "nvidia-cuda-nvcc-cu12==12.9.*"]}
      - {<<: *cuda12-24, cuda: ["12.1", "12.2", "12.3", "12.4", "12.5", "12.6", "12.8"], second_choice: true}
      - {cuda: ["13.0", "13.1", "13.2", "13.3", "13.4"], package: "jax[cuda13]", archs: *sm75-120, cudnn: "9", takes_cudnn: ">=9.12,<10", cuda_wheels: *libraries3}
      - {from: pypi}
    source: [jax-pypi, jax-docs]
  "0.12.0":
    alike: ["0.12.0.1", "0.12.1"]
    python: ["3.12", "3.13", "3.14", "3.15"]
    glibc: "2.27"
    numpy: ">=2.2,<2.7"
    companions: {jaxlib: same}
    wheels: ["ml-dtypes>=0.5.0"]
    builds:
      - &cuda12-25 {cuda: "12.9", package: "jax[cuda12]", archs: *sm50-120, cudnn: "9.10.2", takes_cudnn: ">=9.10.2,<10", cuda_wheels: *libraries2, wheels: ["ml-dtypes>=0.5.0", "nvidia-cuda-nvcc-cu12==12.9.*"]}
      - {<<: *cuda12-25, cuda: ["12.1", "12.2", "12.3", "12.4", "12.5", "12.6", "12.8"], second_choice: true}
      - {cuda: ["13.0", "13.1", "13.2", "13.3", "13.4"], package: "jax[cuda13]", archs: *sm75-120, cudnn: "9", takes_cudnn: ">=9.12,<10", cuda_wheels: *libraries3}
      - {from: pypi}
    source: [jax-pypi, jax-docs]
  "0.12.2":
    python: ["3.12", "3.13", "3.14", "3.15"]
    glibc: "2.27"
    numpy: ">=2.2,<2.7"
    companions: {jaxlib: same}
    wheels: ["ml-dtypes>=0.7.0"]
    builds:
      - {from: pypi}
    source: [jax-pypi, jax-docs]
