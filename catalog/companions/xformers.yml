---
# xFormers releases for Linux x86_64. PyPI's wheel links to one major of CUDA's runtime, and to one C++ ABI of torch's, which changed with 2.6 for CUDA 12.6.
# PyTorch's index has it for torch's other variants; `unconfirmed` refers to those. Before 0.0.16 PyPI has only source.
# 0.0.36 is left out: its kernels moved to the package mslk, of which PyPI has only an empty placeholder.
sources:
  xformers-pypi: "PyPI file lists of xformers and mslk; in one wheel of each release, METADATA, cpp_lib.json, the runtime that it links and its GPU code"

companions:
  xformers:
    framework: torch
    optional: true
    checks: [../../roles/pytorch/files/check_xformers.py, ../../roles/pytorch/files/compiled.py]
    needs_cuda: true
    source: [xformers-pypi]

xformers:
  "0.0.16":
    beside: torch==1.13.1
    python: ["3.7", "3.8", "3.9", "3.10"]
    archs: &sm50-86 ["5.0", "6.0", "6.1", "7.0", "7.5", "8.0", "8.6"]
    builds:
      - {cuda: "11.7", from: pypi, also_serves: ["cu11[78]"]}
    source: [xformers-pypi]
  "0.0.17":
    alike: ["0.0.18", "0.0.19"]
    beside: torch==2.0.0
    python: ["3.8", "3.9", "3.10"]
    archs: *sm50-86
    builds:
      - {cuda: "11.7", from: pypi, also_serves: ["cu11[78]"]}
    source: [xformers-pypi]
  "0.0.20":
    beside: torch==2.0.1
    python: ["3.8", "3.9", "3.10", "3.11"]
    archs: *sm50-86
    builds:
      - {cuda: "11.7", from: pypi, also_serves: ["cu11[78]"]}
    source: [xformers-pypi]
  "0.0.21":
    alike: ["0.0.22"]
    beside: torch==2.0.1
    python: ["3.8", "3.9", "3.10", "3.11"]
    archs: &sm50-90 ["5.0", "6.0", "6.1", "7.0", "7.5", "8.0", "9.0"]
    builds:
      - {cuda: "11.7", from: pypi, also_serves: ["cu11[78]"]}
    source: [xformers-pypi]
  "0.0.22.post7":
    beside: torch==2.1.0
    python: ["3.8", "3.9", "3.10", "3.11"]
    archs: *sm50-90
    builds:
      - {cuda: "12.1", from: pypi, also_serves: ["cu12*"]}
      - {cuda: ["11.8"], from: pytorch}
    unconfirmed: [builds]
    source: [xformers-pypi]
  "0.0.23":
    beside: torch==2.1.1
    python: ["3.8", "3.9", "3.10", "3.11"]
    archs: *sm50-90
    builds:
      - {cuda: "12.1", from: pypi, also_serves: ["cu12*"]}
      - {cuda: ["11.8"], from: pytorch}
    unconfirmed: [builds]
    source: [xformers-pypi]
  "0.0.23.post1":
    beside: torch==2.1.2
    python: ["3.8", "3.9", "3.10", "3.11"]
    archs: *sm50-90
    builds:
      - {cuda: "12.1", from: pypi, also_serves: ["cu12*"]}
      - {cuda: ["11.8"], from: pytorch}
    unconfirmed: [builds]
    source: [xformers-pypi]
  "0.0.24":
    beside: torch==2.2.0
    python: ["3.8", "3.9", "3.10", "3.11"]
    archs: *sm50-90
    builds:
      - {cuda: "12.1", from: pypi, also_serves: ["cu12*"]}
      - {cuda: ["11.8"], from: pytorch}
    unconfirmed: [builds]
    source: [xformers-pypi]
  "0.0.25":
    beside: torch==2.2.1
    python: ["3.8", "3.9", "3.10", "3.11"]
    archs: *sm50-90
    builds:
      - {cuda: "12.1", from: pypi, also_serves: ["cu12*"]}
      - {cuda: ["11.8"], from: pytorch}
    unconfirmed: [builds]
    source: [xformers-pypi]
  "0.0.25.post1":
    beside: torch==2.2.2
    python: ["3.8", "3.9", "3.10", "3.11"]
    archs: *sm50-90
    builds:
      - {cuda: "12.1", from: pypi, also_serves: ["cu12*"]}
      - {cuda: ["11.8"], from: pytorch}
    unconfirmed: [builds]
    source: [xformers-pypi]
  "0.0.26.post1":
    beside: torch==2.3.0
    python: ["3.8", "3.9", "3.10", "3.11"]
    archs: *sm50-90
    builds:
      - {cuda: "12.1", from: pypi, also_serves: ["cu12*"]}
      - {cuda: ["11.8"], from: pytorch}
    unconfirmed: [builds]
    source: [xformers-pypi]
  "0.0.27":
    beside: torch==2.3.1
    python: ["3.8", "3.9", "3.10", "3.11", "3.12"]
    archs: &sm60-80 ["6.0", "7.0", "7.5", "8.0"]
    builds:
      - {cuda: "12.1", from: pypi, also_serves: ["cu12*"]}
      - {cuda: ["11.8"], from: pytorch}
    unconfirmed: [builds]
    source: [xformers-pypi]
  "0.0.27.post1":
    alike: ["0.0.27.post2"]
    beside: torch==2.4.0
    python: ["3.8", "3.9", "3.10", "3.11", "3.12"]
    archs: *sm60-80
    builds:
      - {cuda: "12.1", from: pypi, also_serves: ["cu12*"]}
      - {cuda: ["11.8"], from: pytorch}
    unconfirmed: [builds]
    source: [xformers-pypi]
  "0.0.28":
    alike: ["0.0.28.post1"]
    beside: torch==2.4.1
    python: ["3.8", "3.9", "3.10", "3.11", "3.12"]
    glibc: "2.28"
    archs: &sm60-90 ["6.0", "7.0", "7.5", "8.0", "9.0"]
    builds:
      - {cuda: "12.1", from: pypi, also_serves: ["cu12*"]}
      - {cuda: ["11.8"], from: pytorch}
    unconfirmed: [builds]
    source: [xformers-pypi]
  "0.0.28.post2":
    beside: torch==2.5.0
    python: ["3.9", "3.10", "3.11", "3.12"]
    glibc: "2.28"
    archs: *sm60-90
    builds:
      - {cuda: "12.4", from: pypi, also_serves: ["cu12*"]}
      - {cuda: ["11.8"], from: pytorch}
    unconfirmed: [builds]
    source: [xformers-pypi]
  "0.0.28.post3":
    alike: ["0.0.29", "0.0.29.post1"]
    beside: torch==2.5.1
    python: ["3.9", "3.10", "3.11", "3.12"]
    glibc: "2.28"
    archs: *sm60-90
    builds:
      - {cuda: "12.4", from: pypi, also_serves: ["cu12*"]}
      - {cuda: ["11.8"], from: pytorch}
    unconfirmed: [builds]
    source: [xformers-pypi]
  "0.0.29.post2":
    alike: ["0.0.29.post3"]
    beside: torch==2.6.0
    python: ["3.9", "3.10", "3.11", "3.12"]
    glibc: "2.28"
    archs: *sm60-90
    builds:
      - {cuda: "12.4", from: pypi, also_serves: ["cu124"]}
      - {cuda: ["11.8", "12.6"], from: pytorch}
    unconfirmed: [builds]
    source: [xformers-pypi]
  "0.0.30":
    beside: torch==2.7.0
    python: ["3.9", "3.10", "3.11", "3.12"]
    glibc: "2.28"
    archs: *sm60-90
    builds:
      - {cuda: "12.6", from: pypi, also_serves: ["cu12*"]}
    source: [xformers-pypi]
  "0.0.31":
    alike: ["0.0.31.post1"]
    beside: torch==2.7.1
    python: ["3.9", "3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
    glibc: "2.28"
    archs: &sm75-90 ["7.5", "8.0", "9.0"]
    builds:
      - {cuda: "12.6", from: pypi, also_serves: ["cu12*"]}
    source: [xformers-pypi]
  "0.0.32.post1":
    alike: ["0.0.32.post2"]
    beside: torch==2.8.0
    python: ["3.9", "3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
    glibc: "2.28"
    archs: *sm75-90
    builds:
      - {cuda: "12.8", from: pypi, also_serves: ["cu12*"]}
    source: [xformers-pypi]
  "0.0.33":
    beside: torch==2.9.0
    python: ["3.9", "3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
    glibc: "2.28"
    archs: &sm75-120 ["7.5", "8.0", "9.0", "10.0", "12.0"]
    builds:
      - {from: pypi, also_serves: ["cu13*"]}
    source: [xformers-pypi]
  "0.0.33.post1":
    beside: torch==2.9.0
    python: ["3.9", "3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
    glibc: "2.28"
    archs: *sm75-90
    builds:
      - {cuda: "12.8", from: pypi, also_serves: ["cu12*"]}
      - {cuda: ["13.0"], from: pytorch, archs: *sm75-120}
    unconfirmed: [builds]
    source: [xformers-pypi]
  "0.0.33.post2":
    beside: torch==2.9.1
    python: ["3.9", "3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
    glibc: "2.28"
    archs: *sm75-90
    builds:
      - {cuda: "12.8", from: pypi, also_serves: ["cu12*"]}
      - {cuda: ["13.0"], from: pytorch, archs: *sm75-120}
    unconfirmed: [builds]
    source: [xformers-pypi]
  "0.0.34":
    beside: torch==2.10.0
    python: ["3.9", "3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
    glibc: "2.28"
    archs: *sm75-90
    builds:
      - {cuda: "12.8", from: pypi, also_serves: ["cu12*"]}
      - {cuda: ["13.0"], from: pytorch, archs: *sm75-120}
    unconfirmed: [builds]
    source: [xformers-pypi]
  "0.0.35":
    beside: torch>=2.10
    made_for: "==2.10.*"
    python: ["3.9", "3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
    glibc: "2.28"
    archs: *sm75-90
    builds:
      - {cuda: "12.8", from: pypi, also_serves: ["cu12*"]}
      - {cuda: ["13.0"], from: pytorch, archs: *sm75-120}
    unconfirmed: [builds]
    source: [xformers-pypi]
