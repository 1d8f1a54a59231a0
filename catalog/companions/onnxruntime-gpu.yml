---
# ONNX Runtime's GPU releases for Linux x86_64. It does not import torch, but one process can hold only one cuDNN of a major, so it takes torch's libraries.
# torch for CUDA 11.7 lacks cuFFT and cuRAND, and older ones have the libraries linked in, so those are added.
sources:
  onnxruntime-pypi: "PyPI file list of onnxruntime-gpu; in one wheel of each release, METADATA, the libraries that its CUDA provider links and its GPU code"

companions:
  onnxruntime-gpu:
    framework: torch
    optional: true
    checks: [../../roles/pytorch/files/check_onnxruntime.py, ../../roles/pytorch/files/compiled.py]
    imported_as: onnxruntime
    needs_cuda: true
    usable_alone: true
    source: [onnxruntime-pypi]

onnxruntime-gpu:
  "1.11.0":
    alike: ["1.11.1"]
    beside: torch>=1.7
    python: ["3.7", "3.8", "3.9"]
    numpy: ">=1.21.6,<2"
    archs: &sm37-80 ["3.7", "5.0", "5.2", "6.0", "6.1", "7.0", "7.5", "8.0"]
    takes_cudnn: ">=8.2,<9"
    builds:
      - {from: pypi, also_serves: ["cu11[78]"], wheels: [nvidia-cufft-cu11, nvidia-curand-cu11]}
      - {from: pypi, also_serves: [cu113], conda: ["cudatoolkit=11.3", "cudnn=8.2"]}
      - {from: pypi, also_serves: [cu116], conda: ["cudatoolkit=11.6", "cudnn=8.3"]}
    source: [onnxruntime-pypi]
  "1.12.0":
    alike: ["1.12.1", "1.13.1", "1.14.0", "1.14.1"]
    beside: torch>=1.7
    python: ["3.7", "3.8", "3.9", "3.10"]
    numpy: ">=1.21.6,<2"
    archs: *sm37-80
    takes_cudnn: ">=8.2,<9"
    builds:
      - {from: pypi, also_serves: ["cu11[78]"], wheels: [nvidia-cufft-cu11, nvidia-curand-cu11]}
      - {from: pypi, also_serves: [cu113], conda: ["cudatoolkit=11.3", "cudnn=8.2"]}
      - {from: pypi, also_serves: [cu116], conda: ["cudatoolkit=11.6", "cudnn=8.3"]}
    source: [onnxruntime-pypi]
  "1.15.0":
    alike: ["1.15.1", "1.16.0", "1.16.3"]
    beside: torch>=1.7
    python: ["3.8", "3.9", "3.10", "3.11"]
    numpy: ">=1.21.6,<2"
    archs: &sm52-80 ["5.2", "6.0", "6.1", "7.0", "7.5", "8.0"]
    takes_cudnn: ">=8.2,<9"
    builds:
      - {from: pypi, also_serves: ["cu11[78]"], wheels: [nvidia-cufft-cu11, nvidia-curand-cu11]}
      - {from: pypi, also_serves: [cu113], conda: ["cudatoolkit=11.3", "cudnn=8.2"]}
      - {from: pypi, also_serves: [cu116], conda: ["cudatoolkit=11.6", "cudnn=8.3"]}
    source: [onnxruntime-pypi]
  "1.17.0":
    alike: ["1.17.1", "1.18.0"]
    beside: torch>=1.7
    python: ["3.8", "3.9", "3.10", "3.11", "3.12"]
    glibc: "2.28"
    numpy: ">=1.21.6,<2"
    archs: *sm52-80
    takes_cudnn: ">=8.2,<9"
    builds:
      - {from: pypi, also_serves: ["cu11[78]"], wheels: [nvidia-cufft-cu11, nvidia-curand-cu11]}
      - {from: pypi, also_serves: [cu113], conda: ["cudatoolkit=11.3", "cudnn=8.2"]}
      - {from: pypi, also_serves: [cu116], conda: ["cudatoolkit=11.6", "cudnn=8.3"]}
    source: [onnxruntime-pypi]
  "1.18.1":
    beside: torch>=1.7
    python: ["3.8", "3.9", "3.10", "3.11", "3.12"]
    glibc: "2.27"
    numpy: ">=1.21.6,<2"
    archs: *sm52-80
    takes_cudnn: ">=8.2,<9"
    builds:
      - {from: pypi, also_serves: ["cu11[78]"], wheels: [nvidia-cufft-cu11, nvidia-curand-cu11]}
      - {from: pypi, also_serves: [cu113], conda: ["cudatoolkit=11.3", "cudnn=8.2"]}
      - {from: pypi, also_serves: [cu116], conda: ["cudatoolkit=11.6", "cudnn=8.3"]}
    source: [onnxruntime-pypi]
  "1.19.0":
    alike: ["1.19.2"]
    beside: torch>=1.7
    python: ["3.8", "3.9", "3.10", "3.11", "3.12"]
    glibc: "2.27"
    archs: *sm52-80
    takes_cudnn: ">=9,<10"
    builds: [{from: pypi, also_serves: ["cu12*"]}]
    source: [onnxruntime-pypi]
  "1.20.0":
    alike: ["1.20.2"]
    beside: torch>=1.7
    python: ["3.10", "3.11", "3.12", "3.13"]
    glibc: "2.27"
    archs: *sm52-80
    takes_cudnn: ">=9,<10"
    builds: [{from: pypi, also_serves: ["cu12*"]}]
    source: [onnxruntime-pypi]
  "1.21.0":
    alike: ["1.21.1", "1.22.0", "1.23.0", "1.23.2"]
    beside: torch>=1.7
    python: ["3.10", "3.11", "3.12", "3.13"]
    glibc: "2.27"
    archs: &sm60-90 ["6.0", "7.0", "7.5", "8.0", "8.6", "9.0"]
    takes_cudnn: ">=9,<10"
    builds: [{from: pypi, also_serves: ["cu12*"]}]
    source: [onnxruntime-pypi]
  "1.24.1":
    alike: ["1.24.4", "1.25.0", "1.25.1", "1.26.0"]
    beside: torch>=1.7
    python: ["3.11", "3.12", "3.13", "3.14"]
    glibc: "2.27"
    archs: *sm60-90
    takes_cudnn: ">=9,<10"
    builds: [{from: pypi, also_serves: ["cu12[89]"]}]
    source: [onnxruntime-pypi]
  "1.27.0":
    alike: ["1.28.0"]
    beside: torch>=1.7
    python: ["3.11", "3.12", "3.13", "3.14"]
    glibc: "2.27"
    archs: ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "12.0"]
    takes_cudnn: ">=9,<10"
    builds: [{from: pypi, also_serves: ["cu13*"]}]
    source: [onnxruntime-pypi]
  "1.29.0":
    alike: ["1.30.0", "1.31.0", "1.31.1", "1.32.0"]
    beside: torch>=1.7
    python: ["3.11", "3.12", "3.13", "3.14"]
    glibc: "2.28"
    archs: ["7.5", "8.0", "8.6", "8.9", "9.0", "12.0"]
    takes_cudnn: ">=9,<10"
    builds: [{from: pypi, also_serves: ["cu13*"]}]
    source: [onnxruntime-pypi]
