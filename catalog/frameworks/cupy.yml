---
# CuPy releases for Linux x86_64. docs/development/catalog.md describes the fields.
# Beside Chainer, the build in frameworks/chainer.yml names the release instead.
#   archs   the lowest capability of each major that it serves: it compiles most kernels as it runs, with the stack's NVRTC
#   builds  a second choice has a later CUDA than the release knew. From CUDA 12.2, kernels include headers from the runtime's wheel.
sources:
  cupy-pypi: "PyPI file lists of the cupy-cuda packages; METADATA of each release; the libraries and GPU code inside wheels of each major"
  cupy-docs: "docs.cupy.dev: the installation guide and the compatibility matrix"

frameworks:
  cupy:
    title: CuPy
    rank: 6
    comes_with: chainer
    package: "cupy-cuda{cuda}"
    packages: ["cupy-cuda[0-9]*"]
    packages_are_alike: true
    checks: [../../roles/stack/files/check_cupy.py, ../../roles/stack/files/loaded_by_name.py]
    libraries: ["cupy/*/*.so", "cupy_backends/cuda/api/*.so"]
    needs_cuda: true
    links_to_driver: ">=0"
    # Later releases compile to native code, which any driver of the same major loads.
    compiles_at_run_time: "<10"
    source: [cupy-pypi]

cupy:
  "4.2.0":
    alike: ["4.3.0", "4.4.0", "4.4.1", "4.5.0"]
    python: ["3.5", "3.6"]
    numpy: "<1.16"
    wheels: ["setuptools<65"]
    cudnn: "7"
    builds:
      - {cuda: "8.0", package: cupy-cuda80, archs: &sm30-60 ["3.0", "5.0", "6.0"]}
      - {cuda: "9.0", package: cupy-cuda90, archs: &sm30-70 ["3.0", "5.0", "6.0", "7.0"]}
      - {cuda: "9.1", package: cupy-cuda91, archs: *sm30-70}
      - {cuda: "9.2", package: cupy-cuda92, archs: *sm30-70, wheels: ["setuptools<65", "nvidia-cuda-runtime-cu11==11.7.99"]}
    source: [cupy-pypi, cupy-docs]
  "5.0.0":
    python: ["3.5", "3.6", "3.7"]
    numpy: "<1.17"
    wheels: ["setuptools<65"]
    cudnn: "7"
    builds:
      - {cuda: "8.0", package: cupy-cuda80, archs: *sm30-60}
      - {cuda: "9.0", package: cupy-cuda90, archs: *sm30-70}
      - {cuda: "9.1", package: cupy-cuda91, archs: *sm30-70}
      - {cuda: "9.2", package: cupy-cuda92, archs: *sm30-70, wheels: ["setuptools<65", "nvidia-cuda-runtime-cu11==11.7.99"]}
    source: [cupy-pypi, cupy-docs]
  "5.1.0":
    python: ["3.5", "3.6", "3.7"]
    numpy: "<1.17"
    wheels: ["setuptools<65"]
    cudnn: "7"
    builds:
      - {cuda: "8.0", package: cupy-cuda80, archs: *sm30-60}
      - {cuda: "9.0", package: cupy-cuda90, archs: *sm30-70}
      - {cuda: "9.1", package: cupy-cuda91, archs: *sm30-70}
      - {cuda: "9.2", package: cupy-cuda92, archs: *sm30-70, wheels: ["setuptools<65", "nvidia-cuda-runtime-cu11==11.7.99"]}
      - {cuda: "10.0", package: cupy-cuda100, archs: *sm30-70, wheels: ["setuptools<65", "nvidia-cuda-runtime-cu11==11.7.99"]}
    source: [cupy-pypi, cupy-docs]
  # From here on, its wheel holds the CUDA headers that its kernels include.
  "5.2.0":
    alike: ["5.3.0"]
    python: ["3.5", "3.6", "3.7"]
    numpy: "<1.17"
    wheels: ["setuptools<65"]
    cudnn: "7"
    builds:
      - {cuda: "8.0", package: cupy-cuda80, archs: *sm30-60}
      - {cuda: "9.0", package: cupy-cuda90, archs: *sm30-70}
      - {cuda: "9.1", package: cupy-cuda91, archs: *sm30-70}
      - {cuda: "9.2", package: cupy-cuda92, archs: *sm30-70}
      - {cuda: "10.0", package: cupy-cuda100, archs: *sm30-70}
    source: [cupy-pypi, cupy-docs]
  "5.4.0":
    python: ["3.5", "3.6", "3.7"]
    numpy: "<1.17"
    wheels: ["setuptools<65"]
    cudnn: "7"
    builds:
      - {cuda: "8.0", package: cupy-cuda80, archs: *sm30-60}
      - {cuda: "9.0", package: cupy-cuda90, archs: *sm30-70}
      - {cuda: "9.1", package: cupy-cuda91, archs: *sm30-70}
      - {cuda: "9.2", package: cupy-cuda92, archs: *sm30-70}
      - {cuda: "10.0", package: cupy-cuda100, archs: *sm30-70}
      - {cuda: "10.1", package: cupy-cuda101, archs: *sm30-70}
    source: [cupy-pypi, cupy-docs]
  "6.0.0":
    alike: ["6.1.0", "6.2.0", "6.3.0", "6.4.0", "6.5.0"]
    python: ["3.5", "3.6", "3.7"]
    numpy: "<1.18"
    wheels: ["setuptools<65"]
    cudnn: "7"
    builds:
      - {cuda: "8.0", package: cupy-cuda80, archs: *sm30-60}
      - {cuda: "9.0", package: cupy-cuda90, archs: *sm30-70}
      - {cuda: "9.1", package: cupy-cuda91, archs: *sm30-70}
      - {cuda: "9.2", package: cupy-cuda92, archs: *sm30-70}
      - {cuda: "10.0", package: cupy-cuda100, archs: *sm30-70}
      - {cuda: "10.1", package: cupy-cuda101, archs: *sm30-70}
    source: [cupy-pypi, cupy-docs]
  "6.6.0":
    alike: ["6.7.0"]
    python: ["3.5", "3.6", "3.7", "3.8"]
    numpy: "<1.18"
    wheels: ["setuptools<65"]
    cudnn: "7"
    builds:
      - {cuda: "8.0", package: cupy-cuda80, archs: *sm30-60}
      - {cuda: "9.0", package: cupy-cuda90, archs: *sm30-70}
      - {cuda: "9.1", package: cupy-cuda91, archs: *sm30-70}
      - {cuda: "9.2", package: cupy-cuda92, archs: *sm30-70}
      - {cuda: "10.0", package: cupy-cuda100, archs: *sm30-70}
      - {cuda: "10.1", package: cupy-cuda101, archs: *sm30-70}
    source: [cupy-pypi, cupy-docs]
  "7.0.0":
    alike: ["7.1.0", "7.1.1"]
    python: ["3.5", "3.6", "3.7", "3.8"]
    numpy: "<1.20"
    wheels: ["setuptools<65"]
    cudnn: "7"
    builds:
      - {cuda: "8.0", package: cupy-cuda80, archs: *sm30-60}
      - {cuda: "9.0", package: cupy-cuda90, archs: *sm30-70}
      - {cuda: "9.1", package: cupy-cuda91, archs: *sm30-70}
      - {cuda: "9.2", package: cupy-cuda92, archs: *sm30-70}
      - {cuda: "10.0", package: cupy-cuda100, archs: *sm30-70}
      - {cuda: "10.1", package: cupy-cuda101, archs: *sm30-70}
    source: [cupy-pypi, cupy-docs]
  "7.2.0":
    alike: ["7.3.0", "7.4.0", "7.5.0", "7.6.0", "7.7.0"]
    python: ["3.5", "3.6", "3.7", "3.8"]
    numpy: "<1.20"
    wheels: ["setuptools<65"]
    cudnn: "7"
    builds:
      - {cuda: "8.0", package: cupy-cuda80, archs: *sm30-60}
      - {cuda: "9.0", package: cupy-cuda90, archs: *sm30-70}
      - {cuda: "9.1", package: cupy-cuda91, archs: *sm30-70}
      - {cuda: "9.2", package: cupy-cuda92, archs: *sm30-70}
      - {cuda: "10.0", package: cupy-cuda100, archs: *sm30-70}
      - {cuda: "10.1", package: cupy-cuda101, archs: *sm30-70}
      - {cuda: "10.2", package: cupy-cuda102, archs: *sm30-70}
    source: [cupy-pypi, cupy-docs]
  "7.8.0":
    python: ["3.5", "3.6", "3.7", "3.8"]
    numpy: "<1.20"
    wheels: ["setuptools<65"]
    cudnn: "7"
    builds:
      - {cuda: "8.0", package: cupy-cuda80, archs: *sm30-60}
      - {cuda: "9.0", package: cupy-cuda90, archs: *sm30-70}
      - {cuda: "9.1", package: cupy-cuda91, archs: *sm30-70}
      - {cuda: "9.2", package: cupy-cuda92, archs: *sm30-70}
      - {cuda: "10.0", package: cupy-cuda100, archs: *sm30-70}
      - {cuda: "10.1", package: cupy-cuda101, archs: *sm30-70}
      - {cuda: "10.2", package: cupy-cuda102, archs: *sm30-70}
      - {cuda: "11.0", package: cupy-cuda110, archs: ["5.0", "6.0", "7.0", "8.0"], cudnn: "8", conda: ["cudnn=8.0"]}
    source: [cupy-pypi, cupy-docs]
  "8.0.0":
    python: ["3.6", "3.7", "3.8"]
    numpy: ">=1.15,<1.21"
    wheels: ["setuptools<65"]
    builds:
      - {cuda: "9.0", package: cupy-cuda90, archs: *sm30-70}
      - {cuda: "9.2", package: cupy-cuda92, archs: *sm30-70}
      - {cuda: "10.0", package: cupy-cuda100, archs: *sm30-70}
      - {cuda: "10.1", package: cupy-cuda101, archs: *sm30-70}
      - {cuda: "10.2", package: cupy-cuda102, archs: *sm30-70}
      - {cuda: "11.0", package: cupy-cuda110, archs: &sm35-80 ["3.5", "5.0", "6.0", "7.0", "8.0"]}
    source: [cupy-pypi, cupy-docs]
  "8.1.0":
    alike: ["8.2.0", "8.3.0", "8.4.0"]
    python: ["3.6", "3.7", "3.8"]
    numpy: ">=1.15,<1.21"
    wheels: ["setuptools<65"]
    builds:
      - {cuda: "9.0", package: cupy-cuda90, archs: *sm30-70}
      - {cuda: "9.2", package: cupy-cuda92, archs: *sm30-70}
      - {cuda: "10.0", package: cupy-cuda100, archs: *sm30-70}
      - {cuda: "10.1", package: cupy-cuda101, archs: *sm30-70}
      - {cuda: "10.2", package: cupy-cuda102, archs: *sm30-70}
      - {cuda: "11.0", package: cupy-cuda110, archs: *sm35-80}
      - {cuda: "11.1", package: cupy-cuda111, archs: *sm35-80}
    source: [cupy-pypi, cupy-docs]
  "8.5.0":
    alike: ["8.6.0"]
    python: ["3.6", "3.7", "3.8", "3.9"]
    numpy: ">=1.15,<1.21"
    wheels: ["setuptools<65"]
    builds:
      - {cuda: "9.0", package: cupy-cuda90, archs: *sm30-70}
      - {cuda: "9.2", package: cupy-cuda92, archs: *sm30-70}
      - {cuda: "10.0", package: cupy-cuda100, archs: *sm30-70}
      - {cuda: "10.1", package: cupy-cuda101, archs: *sm30-70}
      - {cuda: "10.2", package: cupy-cuda102, archs: *sm30-70}
      - {cuda: "11.0", package: cupy-cuda110, archs: *sm35-80}
      - {cuda: "11.1", package: cupy-cuda111, archs: *sm35-80}
      - {cuda: "11.2", package: cupy-cuda112, archs: *sm35-80}
    source: [cupy-pypi, cupy-docs]
  "9.0.0":
    alike: ["9.1.0"]
    python: ["3.6", "3.7", "3.8", "3.9"]
    numpy: ">=1.17,<1.24"
    builds:
      - {cuda: "9.2", package: cupy-cuda92, archs: *sm30-70}
      - {cuda: "10.0", package: cupy-cuda100, archs: *sm30-70}
      - {cuda: "10.1", package: cupy-cuda101, archs: *sm30-70}
      - {cuda: "10.2", package: cupy-cuda102, archs: *sm30-70}
      - {cuda: "11.2", package: cupy-cuda112, archs: *sm35-80}
    source: [cupy-pypi, cupy-docs]
  "9.2.0":
    python: ["3.6", "3.7", "3.8", "3.9"]
    numpy: ">=1.17,<1.24"
    builds:
      - {cuda: "9.2", package: cupy-cuda92, archs: *sm30-70}
      - {cuda: "10.0", package: cupy-cuda100, archs: *sm30-70}
      - {cuda: "10.1", package: cupy-cuda101, archs: *sm30-70}
      - {cuda: "10.2", package: cupy-cuda102, archs: *sm30-70}
      - {cuda: "11.2", package: cupy-cuda112, archs: *sm35-80}
      - {cuda: "11.3", package: cupy-cuda113, archs: *sm35-80}
    source: [cupy-pypi, cupy-docs]
  "9.3.0":
    alike: ["9.4.0", "9.5.0"]
    python: ["3.6", "3.7", "3.8", "3.9"]
    numpy: ">=1.17,<1.24"
    builds:
      - {cuda: "9.2", package: cupy-cuda92, archs: *sm30-70}
      - {cuda: "10.0", package: cupy-cuda100, archs: *sm30-70}
      - {cuda: "10.1", package: cupy-cuda101, archs: *sm30-70}
      - {cuda: "10.2", package: cupy-cuda102, archs: *sm30-70}
      - {cuda: "11.0", package: cupy-cuda110, archs: *sm35-80}
      - {cuda: "11.1", package: cupy-cuda111, archs: *sm35-80}
      - {cuda: "11.2", package: cupy-cuda112, archs: *sm35-80}
      - {cuda: "11.3", package: cupy-cuda113, archs: *sm35-80}
    source: [cupy-pypi, cupy-docs]
  "9.6.0":
    python: ["3.6", "3.7", "3.8", "3.9"]
    numpy: ">=1.17,<1.24"
    builds:
      - {cuda: "9.2", package: cupy-cuda92, archs: *sm30-70}
      - {cuda: "10.0", package: cupy-cuda100, archs: *sm30-70}
      - {cuda: "10.1", package: cupy-cuda101, archs: *sm30-70}
      - {cuda: "10.2", package: cupy-cuda102, archs: *sm30-70}
      - {cuda: "11.0", package: cupy-cuda110, archs: *sm35-80}
      - {cuda: "11.1", package: cupy-cuda111, archs: *sm35-80}
      - {cuda: "11.2", package: cupy-cuda112, archs: *sm35-80}
      - {cuda: "11.3", package: cupy-cuda113, archs: *sm35-80}
      - {cuda: "11.5", package: cupy-cuda115, archs: *sm35-80}
    source: [cupy-pypi, cupy-docs]
  "10.0.0":
    alike: ["10.1.0", "10.2.0"]
    python: ["3.7", "3.8", "3.9", "3.10"]
    numpy: ">=1.18,<1.25"
    builds:
      - {cuda: "10.2", package: cupy-cuda102, archs: *sm30-70}
      - {cuda: "11.0", package: cupy-cuda110, archs: *sm35-80}
      - {cuda: "11.1", package: cupy-cuda111, archs: *sm35-80}
      - {cuda: "11.2", package: cupy-cuda112, archs: *sm35-80}
      - {cuda: "11.3", package: cupy-cuda113, archs: *sm35-80}
      - {cuda: "11.5", package: cupy-cuda115, archs: *sm35-80}
    source: [cupy-pypi, cupy-docs]
  "10.3.0":
    alike: ["10.3.1", "10.4.0", "10.5.0"]
    python: ["3.7", "3.8", "3.9", "3.10"]
    numpy: ">=1.18,<1.25"
    builds:
      - {cuda: "10.2", package: cupy-cuda102, archs: *sm30-70}
      - {cuda: "11.0", package: cupy-cuda110, archs: *sm35-80}
      - {cuda: "11.1", package: cupy-cuda111, archs: *sm35-80}
      - {cuda: "11.2", package: cupy-cuda112, archs: *sm35-80}
      - {cuda: "11.3", package: cupy-cuda113, archs: *sm35-80}
      - {cuda: "11.5", package: cupy-cuda115, archs: *sm35-80}
      - {cuda: "11.6", package: cupy-cuda116, archs: *sm35-80}
    source: [cupy-pypi, cupy-docs]
  "10.6.0":
    python: ["3.7", "3.8", "3.9", "3.10"]
    numpy: ">=1.18,<1.25"
    builds:
      - {cuda: "10.2", package: cupy-cuda102, archs: *sm30-70}
      - {cuda: "11.0", package: cupy-cuda110, archs: *sm35-80}
      - {cuda: "11.1", package: cupy-cuda111, archs: *sm35-80}
      - {cuda: "11.2", package: cupy-cuda112, archs: *sm35-80}
      - {cuda: "11.3", package: cupy-cuda113, archs: *sm35-80}
      - {cuda: "11.5", package: cupy-cuda115, archs: *sm35-80}
      - {cuda: "11.6", package: cupy-cuda116, archs: *sm35-80}
      - {cuda: "11.7", package: cupy-cuda117, archs: *sm35-80}
    source: [cupy-pypi, cupy-docs]
  "11.0.0":
    alike: ["11.1.0", "11.2.0"]
    python: ["3.7", "3.8", "3.9", "3.10"]
    numpy: "<1.26,>=1.20"
    builds:
      - {cuda: "10.2", package: cupy-cuda102, archs: *sm30-70}
      - {cuda: "11.0", package: cupy-cuda110, archs: *sm35-80}
      - {cuda: "11.1", package: cupy-cuda111, archs: *sm35-80}
      - {cuda: ["11.2", "11.3", "11.5", "11.6", "11.7"], package: cupy-cuda11x, archs: *sm35-80}
    source: [cupy-pypi, cupy-docs]
  "11.3.0":
    alike: ["11.4.0"]
    python: ["3.7", "3.8", "3.9", "3.10", "3.11"]
    numpy: "<1.26,>=1.20"
    builds:
      - {cuda: "10.2", package: cupy-cuda102, archs: *sm30-70}
      - {cuda: "11.0", package: cupy-cuda110, archs: *sm35-80}
      - {cuda: "11.1", package: cupy-cuda111, archs: *sm35-80}
      - {cuda: ["11.2", "11.3", "11.5", "11.6", "11.7"], package: cupy-cuda11x, archs: *sm35-80}
      - {cuda: "11.8", package: cupy-cuda11x, archs: &sm35-90 ["3.5", "5.0", "6.0", "7.0", "8.0", "9.0"]}
    source: [cupy-pypi, cupy-docs]
  "11.5.0":
    python: ["3.7", "3.8", "3.9", "3.10", "3.11"]
    numpy: "<1.26,>=1.20"
    builds:
      - {cuda: "10.2", package: cupy-cuda102, archs: *sm30-70}
      - {cuda: "11.0", package: cupy-cuda110, archs: *sm35-80}
      - {cuda: "11.1", package: cupy-cuda111, archs: *sm35-80}
      - {cuda: ["11.2", "11.3", "11.5", "11.6", "11.7"], package: cupy-cuda11x, archs: *sm35-80}
      - {cuda: "11.8", package: cupy-cuda11x, archs: *sm35-90}
      - {cuda: ["12.0", "12.1"], archs: &sm50-90 ["5.0", "6.0", "7.0", "8.0", "9.0"], package: cupy-cuda12x, cuda_wheels: &libraries1 [cublas, cudart, cufft, curand, cusolver, cusparse, nvjitlink, nvrtc], wheels: [nvidia-cuda-runtime-cu12]}
    source: [cupy-pypi, cupy-docs]
  "11.6.0":
    python: ["3.7", "3.8", "3.9", "3.10", "3.11"]
    numpy: "<1.27,>=1.20"
    builds:
      - {cuda: "10.2", package: cupy-cuda102, archs: *sm30-70}
      - {cuda: "11.0", package: cupy-cuda110, archs: *sm35-80}
      - {cuda: "11.1", package: cupy-cuda111, archs: *sm35-80}
      - {cuda: ["11.2", "11.3", "11.5", "11.6", "11.7"], package: cupy-cuda11x, archs: *sm35-80}
      - {cuda: "11.8", package: cupy-cuda11x, archs: *sm35-90}
      - {cuda: ["12.0", "12.1"], archs: *sm50-90, package: cupy-cuda12x, cuda_wheels: *libraries1, wheels: [nvidia-cuda-runtime-cu12]}
    source: [cupy-pypi, cupy-docs]
  "12.0.0":
    alike: ["12.1.0"]
    python: ["3.8", "3.9", "3.10", "3.11"]
    numpy: "<1.27,>=1.20"
    builds:
      - {cuda: "10.2", package: cupy-cuda102, archs: *sm30-70}
      - {cuda: "11.0", package: cupy-cuda110, archs: *sm35-80}
      - {cuda: "11.1", package: cupy-cuda111, archs: *sm35-80}
      - {cuda: ["11.2", "11.3", "11.5", "11.6", "11.7"], package: cupy-cuda11x, archs: *sm35-80}
      - {cuda: "11.8", package: cupy-cuda11x, archs: *sm35-90}
      - {cuda: ["12.0", "12.1"], archs: *sm50-90, package: cupy-cuda12x, cuda_wheels: *libraries1, wheels: [nvidia-cuda-runtime-cu12]}
    source: [cupy-pypi, cupy-docs]
  "12.2.0":
    python: ["3.8", "3.9", "3.10", "3.11"]
    numpy: "<1.27,>=1.20"
    builds:
      - {cuda: "10.2", package: cupy-cuda102, archs: *sm30-70}
      - {cuda: "11.0", package: cupy-cuda110, archs: *sm35-80}
      - {cuda: "11.1", package: cupy-cuda111, archs: *sm35-80}
      - {cuda: ["11.2", "11.3", "11.5", "11.6", "11.7"], package: cupy-cuda11x, archs: *sm35-80}
      - {cuda: "11.8", package: cupy-cuda11x, archs: *sm35-90}
      - {cuda: ["12.0", "12.1", "12.2"], archs: *sm50-90, package: cupy-cuda12x, cuda_wheels: *libraries1, wheels: [nvidia-cuda-runtime-cu12]}
      - {cuda: ["12.3", "12.4", "12.5", "12.6", "12.8", "12.9"], second_choice: true, archs: *sm50-90, package: cupy-cuda12x, cuda_wheels: *libraries1, wheels: [nvidia-cuda-runtime-cu12]}
    source: [cupy-pypi, cupy-docs]
  "12.3.0":
    python: ["3.8", "3.9", "3.10", "3.11", "3.12"]
    numpy: "<1.29,>=1.20"
    builds:
      - {cuda: "10.2", package: cupy-cuda102, archs: *sm30-70}
      - {cuda: "11.0", package: cupy-cuda110, archs: *sm35-80}
      - {cuda: "11.1", package: cupy-cuda111, archs: *sm35-80}
      - {cuda: ["11.2", "11.3", "11.5", "11.6", "11.7"], package: cupy-cuda11x, archs: *sm35-80}
      - {cuda: "11.8", package: cupy-cuda11x, archs: *sm35-90}
      - {cuda: ["12.0", "12.1", "12.2"], archs: *sm50-90, package: cupy-cuda12x, cuda_wheels: *libraries1, wheels: [nvidia-cuda-runtime-cu12]}
      - {cuda: ["12.3", "12.4", "12.5", "12.6", "12.8", "12.9"], second_choice: true, archs: *sm50-90, package: cupy-cuda12x, cuda_wheels: *libraries1, wheels: [nvidia-cuda-runtime-cu12]}
    source: [cupy-pypi, cupy-docs]
  "13.0.0":
    python: ["3.9", "3.10", "3.11", "3.12"]
    numpy: "<1.29,>=1.22"
    builds:
      - {cuda: ["11.2", "11.3", "11.5", "11.6", "11.7"], package: cupy-cuda11x, archs: *sm35-80}
      - {cuda: "11.8", package: cupy-cuda11x, archs: *sm35-90}
      - {cuda: ["12.0", "12.1", "12.2"], archs: *sm50-90, package: cupy-cuda12x, cuda_wheels: *libraries1, wheels: [nvidia-cuda-runtime-cu12]}
      - {cuda: ["12.3", "12.4", "12.5", "12.6", "12.8", "12.9"], second_choice: true, archs: *sm50-90, package: cupy-cuda12x, cuda_wheels: *libraries1, wheels: [nvidia-cuda-runtime-cu12]}
    source: [cupy-pypi, cupy-docs]
  "13.1.0":
    python: ["3.9", "3.10", "3.11", "3.12"]
    numpy: "<1.29,>=1.22"
    builds:
      - {cuda: ["11.2", "11.3", "11.5", "11.6", "11.7"], package: cupy-cuda11x, archs: *sm35-80}
      - {cuda: "11.8", package: cupy-cuda11x, archs: *sm35-90}
      - {cuda: ["12.0", "12.1", "12.2", "12.3", "12.4"], archs: *sm50-90, package: cupy-cuda12x, cuda_wheels: *libraries1, wheels: [nvidia-cuda-runtime-cu12]}
      - {cuda: ["12.5", "12.6", "12.8", "12.9"], second_choice: true, archs: *sm50-90, package: cupy-cuda12x, cuda_wheels: *libraries1, wheels: [nvidia-cuda-runtime-cu12]}
    source: [cupy-pypi, cupy-docs]
  "13.2.0":
    python: ["3.9", "3.10", "3.11", "3.12"]
    numpy: "<2.3,>=1.22"
    builds:
      - {cuda: ["11.2", "11.3", "11.5", "11.6", "11.7"], package: cupy-cuda11x, archs: *sm35-80}
      - {cuda: "11.8", package: cupy-cuda11x, archs: *sm35-90}
      - {cuda: ["12.0", "12.1", "12.2", "12.3", "12.4"], archs: *sm50-90, package: cupy-cuda12x, cuda_wheels: *libraries1, wheels: [nvidia-cuda-runtime-cu12]}
      - {cuda: ["12.5", "12.6", "12.8", "12.9"], second_choice: true, archs: *sm50-90, package: cupy-cuda12x, cuda_wheels: *libraries1, wheels: [nvidia-cuda-runtime-cu12]}
    source: [cupy-pypi, cupy-docs]
  "13.3.0":
    python: ["3.9", "3.10", "3.11", "3.12"]
    numpy: "<2.3,>=1.22"
    builds:
      - {cuda: ["11.2", "11.3", "11.5", "11.6", "11.7"], package: cupy-cuda11x, archs: *sm35-80}
      - {cuda: "11.8", package: cupy-cuda11x, archs: *sm35-90}
      - {cuda: ["12.0", "12.1", "12.2", "12.3", "12.4", "12.5", "12.6"], archs: *sm50-90, package: cupy-cuda12x, cuda_wheels: *libraries1, wheels: [nvidia-cuda-runtime-cu12]}
      - {cuda: ["12.8", "12.9"], second_choice: true, archs: *sm50-90, package: cupy-cuda12x, cuda_wheels: *libraries1, wheels: [nvidia-cuda-runtime-cu12]}
    source: [cupy-pypi, cupy-docs]
  "13.4.0":
    alike: ["13.4.1"]
    python: ["3.9", "3.10", "3.11", "3.12", "3.13"]
    numpy: "<2.3,>=1.22"
    builds:
      - {cuda: ["11.2", "11.3", "11.5", "11.6", "11.7"], package: cupy-cuda11x, archs: *sm35-80}
      - {cuda: "11.8", package: cupy-cuda11x, archs: *sm35-90}
      - {cuda: ["12.0", "12.1", "12.2", "12.3", "12.4", "12.5", "12.6"], archs: *sm50-90, package: cupy-cuda12x, cuda_wheels: *libraries1, wheels: [nvidia-cuda-runtime-cu12]}
      - {cuda: ["12.8"], archs: &sm50-120 ["5.0", "6.0", "7.0", "8.0", "9.0", "10.0", "12.0"], package: cupy-cuda12x, cuda_wheels: *libraries1, wheels: [nvidia-cuda-runtime-cu12]}
      - {cuda: ["12.9"], second_choice: true, archs: *sm50-90, package: cupy-cuda12x, cuda_wheels: *libraries1, wheels: [nvidia-cuda-runtime-cu12]}
    source: [cupy-pypi, cupy-docs]
  "13.5.1":
    python: ["3.9", "3.10", "3.11", "3.12", "3.13"]
    numpy: "<2.6,>=1.22"
    builds:
      - {cuda: ["11.2", "11.3", "11.5", "11.6", "11.7"], package: cupy-cuda11x, archs: *sm35-80}
      - {cuda: "11.8", package: cupy-cuda11x, archs: *sm35-90}
      - {cuda: ["12.0", "12.1", "12.2", "12.3", "12.4", "12.5", "12.6"], archs: *sm50-90, package: cupy-cuda12x, cuda_wheels: *libraries1, wheels: [nvidia-cuda-runtime-cu12]}
      - {cuda: ["12.8", "12.9"], archs: *sm50-120, package: cupy-cuda12x, cuda_wheels: *libraries1, wheels: [nvidia-cuda-runtime-cu12]}
    source: [cupy-pypi, cupy-docs]
  "13.6.0":
    python: ["3.9", "3.10", "3.11", "3.12", "3.13"]
    numpy: "<2.6,>=1.22"
    builds:
      - {cuda: ["11.2", "11.3", "11.5", "11.6", "11.7"], package: cupy-cuda11x, archs: *sm35-80}
      - {cuda: "11.8", package: cupy-cuda11x, archs: *sm35-90}
      - {cuda: ["12.0", "12.1", "12.2", "12.3", "12.4", "12.5", "12.6"], archs: *sm50-90, package: cupy-cuda12x, cuda_wheels: *libraries1, wheels: [nvidia-cuda-runtime-cu12]}
      - {cuda: ["12.8", "12.9"], archs: *sm50-120, package: cupy-cuda12x, cuda_wheels: *libraries1, wheels: [nvidia-cuda-runtime-cu12]}
      - {cuda: ["13.0", "13.1", "13.2"], package: cupy-cuda13x, archs: &sm75-120 ["7.5", "8.0", "9.0", "10.0", "12.0"], cuda_wheels: *libraries1}
    source: [cupy-pypi, cupy-docs]
  "14.0.0":
    alike: ["14.0.1", "14.1.0", "14.1.1", "14.2.0"]
    python: ["3.10", "3.11", "3.12", "3.13", "3.14"]
    numpy: "<2.6,>=2.0"
    builds:
      - {cuda: ["12.0", "12.1", "12.2", "12.3", "12.4", "12.5", "12.6"], archs: *sm50-90, package: cupy-cuda12x, cuda_wheels: *libraries1, wheels: [nvidia-cuda-runtime-cu12]}
      - {cuda: ["12.8", "12.9"], archs: *sm50-120, package: cupy-cuda12x, cuda_wheels: *libraries1, wheels: [nvidia-cuda-runtime-cu12]}
      - {cuda: ["13.0", "13.1", "13.2"], package: cupy-cuda13x, archs: *sm75-120, cuda_wheels: *libraries1}
    source: [cupy-pypi, cupy-docs]
  "14.3.0":
    python: ["3.11", "3.12", "3.13", "3.14", "3.15"]
    glibc: "2.24"
    numpy: "<2.7,>=2.0"
    builds:
      - {cuda: ["12.0", "12.1", "12.2", "12.3", "12.4", "12.5", "12.6"], archs: *sm50-90, package: cupy-cuda12x, cuda_wheels: *libraries1, wheels: [nvidia-cuda-runtime-cu12]}
      - {cuda: ["12.8", "12.9"], archs: *sm50-120, package: cupy-cuda12x, cuda_wheels: *libraries1, wheels: [nvidia-cuda-runtime-cu12]}
    source: [cupy-pypi, cupy-docs]
