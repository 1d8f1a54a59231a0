---
# CuPy comes with every CUDA build of Chainer. Each build in frameworks/chainer.yml names its version, and Chainer's check covers it.
sources:
  cupy-pypi: "PyPI file lists of the cupy-cuda packages, and the libraries inside their wheels"

companions:
  cupy:
    framework: chainer
    package: "cupy-cuda{cuda}"
    packages: ["cupy-cuda[0-9]*"]
    libraries: ["cupy/*/*.so", "cupy_backends/cuda/api/*.so"]
    needs_cuda: true
    links_to_driver: true
    compiles_at_run_time: true
    source: [cupy-pypi]
