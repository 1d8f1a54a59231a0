---
# vLLM releases for Linux x86_64. Each requires PyPI's own torch, torchvision and torchaudio, and so goes with no other variant.
#   beside  its wheel's requirement or, where that is open, the torch of its day, which it was compiled against
#   archs   those of its main library. Most of its attention kernels need Ampere or later
#   helps   transformers of its day, where it sets no limit itself
# 0.8.0 to 0.8.2 are left out: they require xgrammar 0.1.16, which is gone from PyPI. vllm-flash-attn keeps 0.5.2 and 0.5.3 from Python 3.12.
sources:
  vllm-pypi: "PyPI file lists of vllm and transformers; in one wheel of each release, METADATA, the runtime that it links and its GPU code"
  vllm-44335: "https://github.com/vllm-project/vllm/issues/44335"

companions:
  vllm:
    framework: torch
    optional: true
    checks: [../../roles/pytorch/files/check_vllm.py, ../../roles/pytorch/files/compiled.py]
    needs_cuda: true
    links_to_driver: ">=0"
    source: [vllm-pypi]

vllm:
  "0.1.4":
    beside: torch==2.0.1
    python: ["3.8", "3.9", "3.10", "3.11"]
    numpy: "<2"
    helps: ["transformers<4.33"]
    builds: [{cuda: "11.7", from: pypi, archs: &sm70-90 ["7.0", "7.5", "8.0", "8.6", "8.9", "9.0"]}]
    source: [vllm-pypi]
  "0.1.5":
    alike: ["0.1.6", "0.1.7", "0.2.0"]
    beside: torch==2.0.1
    python: ["3.8", "3.9", "3.10", "3.11"]
    numpy: "<2"
    helps: ["transformers<4.34"]
    builds: [{cuda: "11.7", from: pypi, archs: *sm70-90}]
    source: [vllm-pypi]
  "0.2.1.post1":
    beside: torch==2.0.1
    python: ["3.8", "3.9", "3.10", "3.11"]
    numpy: "<2"
    helps: ["transformers<4.35"]
    builds: [{cuda: "11.7", from: pypi, archs: *sm70-90}]
    source: [vllm-pypi]
  "0.2.2":
    alike: ["0.2.3"]
    beside: torch==2.1.0
    python: ["3.8", "3.9", "3.10", "3.11"]
    numpy: "<2"
    helps: ["transformers<4.36"]
    builds: [{cuda: "12.1", from: pypi, archs: *sm70-90}]
    source: [vllm-pypi]
  "0.2.4":
    alike: ["0.2.5"]
    beside: torch==2.1.1
    python: ["3.8", "3.9", "3.10", "3.11"]
    numpy: "<2"
    helps: ["transformers<4.37"]
    builds: [{cuda: "12.1", from: pypi, archs: *sm70-90}]
    source: [vllm-pypi]
  "0.2.6":
    alike: ["0.2.7"]
    beside: torch==2.1.2
    python: ["3.8", "3.9", "3.10", "3.11"]
    numpy: "<2"
    helps: ["transformers<4.37"]
    builds: [{cuda: "12.1", from: pypi, archs: *sm70-90}]
    source: [vllm-pypi]
  "0.3.0":
    alike: ["0.3.1"]
    beside: torch==2.1.2
    python: ["3.8", "3.9", "3.10", "3.11"]
    numpy: "<2"
    helps: ["transformers<4.38"]
    builds: [{cuda: "12.1", from: pypi, archs: *sm70-90}]
    source: [vllm-pypi]
  "0.3.2":
    alike: ["0.3.3"]
    beside: torch==2.1.2
    python: ["3.8", "3.9", "3.10", "3.11"]
    numpy: "<2"
    helps: ["transformers<4.39"]
    builds: [{cuda: "12.1", from: pypi, archs: *sm70-90}]
    source: [vllm-pypi]
  "0.4.0":
    beside: torch==2.1.2
    python: ["3.8", "3.9", "3.10", "3.11"]
    numpy: "<2"
    helps: ["transformers<4.40"]
    builds: [{cuda: "12.1", from: pypi, archs: ["8.0", "8.6", "8.9", "9.0"]}]
    source: [vllm-pypi]
  "0.4.0.post1":
    beside: torch==2.1.2
    python: ["3.8", "3.9", "3.10", "3.11"]
    numpy: "<2"
    helps: ["transformers<4.40"]
    builds: [{cuda: "12.1", from: pypi, archs: *sm70-90}]
    source: [vllm-pypi]
  "0.4.1":
    beside: torch==2.2.1
    python: ["3.8", "3.9", "3.10", "3.11"]
    numpy: "<2"
    helps: ["transformers<4.41"]
    builds: [{cuda: "12.1", from: pypi, archs: *sm70-90}]
    source: [vllm-pypi]
  "0.4.2":
    beside: torch==2.3.0
    python: ["3.8", "3.9", "3.10", "3.11"]
    numpy: "<2"
    helps: ["transformers<4.41"]
    builds: [{cuda: "12.1", from: pypi, archs: *sm70-90}]
    source: [vllm-pypi]
  "0.4.3":
    alike: ["0.5.0", "0.5.0.post1"]
    beside: torch==2.3.0
    python: ["3.8", "3.9", "3.10", "3.11"]
    numpy: "<2"
    helps: ["transformers<4.42"]
    builds: [{cuda: "12.1", from: pypi, archs: *sm70-90}]
    source: [vllm-pypi]
  "0.5.1":
    beside: torch==2.3.0
    python: ["3.8", "3.9", "3.10", "3.11"]
    numpy: "<2"
    helps: ["transformers<4.43"]
    builds: [{cuda: "12.1", from: pypi, archs: *sm70-90}]
    source: [vllm-pypi]
  "0.5.2":
    beside: torch==2.3.1
    python: ["3.8", "3.9", "3.10", "3.11"]
    numpy: "<2"
    helps: ["transformers<4.43"]
    builds: [{cuda: "12.1", from: pypi, archs: *sm70-90}]
    source: [vllm-pypi]
  "0.5.3":
    alike: ["0.5.3.post1"]
    beside: torch==2.3.1
    python: ["3.8", "3.9", "3.10", "3.11"]
    numpy: "<2"
    helps: ["transformers<4.44"]
    builds: [{cuda: "12.1", from: pypi, archs: *sm70-90}]
    source: [vllm-pypi]
  "0.5.4":
    beside: torch==2.4.0
    python: ["3.8", "3.9", "3.10", "3.11", "3.12"]
    numpy: "<2"
    helps: ["transformers<4.44"]
    builds: [{cuda: "12.1", from: pypi, archs: *sm70-90}]
    source: [vllm-pypi]
  "0.5.5":
    alike: ["0.6.0", "0.6.1", "0.6.1.post1", "0.6.1.post2"]
    beside: torch==2.4.0
    python: ["3.8", "3.9", "3.10", "3.11", "3.12"]
    numpy: "<2"
    helps: ["transformers<4.45"]
    builds: [{cuda: "12.1", from: pypi, archs: *sm70-90}]
    source: [vllm-pypi]
  "0.6.2":
    alike: ["0.6.3", "0.6.3.post1"]
    beside: torch==2.4.0
    python: ["3.8", "3.9", "3.10", "3.11", "3.12"]
    numpy: "<2"
    helps: ["transformers<4.47"]
    builds: [{cuda: "12.1", from: pypi, archs: *sm70-90}]
    source: [vllm-pypi]
  "0.6.4":
    alike: ["0.6.4.post1"]
    beside: torch==2.5.1
    python: ["3.9", "3.10", "3.11", "3.12"]
    numpy: "<2"
    helps: ["transformers<4.47"]
    builds: [{cuda: "12.4", from: pypi, archs: *sm70-90}]
    source: [vllm-pypi]
  "0.6.5":
    alike: ["0.6.6", "0.6.6.post1"]
    beside: torch==2.5.1
    python: ["3.9", "3.10", "3.11", "3.12"]
    numpy: "<2"
    helps: ["transformers<4.48"]
    builds: [{cuda: "12.4", from: pypi, archs: *sm70-90}]
    source: [vllm-pypi]
  "0.7.0":
    alike: ["0.7.1", "0.7.2"]
    beside: torch==2.5.1
    python: ["3.9", "3.10", "3.11", "3.12"]
    numpy: "<2"
    helps: ["transformers<4.49"]
    builds: [{cuda: "12.4", from: pypi, archs: *sm70-90}]
    source: [vllm-pypi]
  "0.7.3":
    beside: torch==2.5.1
    python: ["3.9", "3.10", "3.11", "3.12"]
    numpy: "<2"
    helps: ["transformers<4.50"]
    builds: [{cuda: "12.4", from: pypi, archs: *sm70-90}]
    source: [vllm-pypi]
  "0.8.3":
    beside: torch==2.6.0
    python: ["3.9", "3.10", "3.11", "3.12", "3.13"]
    helps: ["transformers<4.53"]
    builds: [{cuda: "12.4", from: pypi, archs: *sm70-90}]
    source: [vllm-pypi]
  "0.8.4":
    alike: ["0.8.5", "0.8.5.post1"]
    beside: torch==2.6.0
    python: ["3.9", "3.10", "3.11", "3.12"]
    helps: ["transformers<4.53"]
    builds: [{cuda: "12.4", from: pypi, archs: *sm70-90}]
    source: [vllm-pypi]
  "0.9.0":
    alike: ["0.9.0.1", "0.9.1"]
    beside: torch==2.7.0
    python: ["3.9", "3.10", "3.11", "3.12"]
    helps: ["transformers<4.53"]
    builds: [{cuda: "12.6", from: pypi, archs: ["7.0", "7.5", "8.0", "8.9", "9.0", "10.0"]}]
    source: [vllm-pypi]
  "0.9.2":
    beside: torch==2.7.0
    python: ["3.9", "3.10", "3.11", "3.12"]
    helps: ["transformers<4.54"]
    builds: [{cuda: "12.6", from: pypi, archs: &sm70-120 ["7.0", "7.5", "8.0", "8.9", "9.0", "10.0", "12.0"]}]
    source: [vllm-pypi]
  "0.10.0":
    beside: torch==2.7.1
    python: ["3.9", "3.10", "3.11", "3.12"]
    helps: ["transformers<4.55"]
    builds: [{cuda: "12.6", from: pypi, archs: *sm70-120}]
    source: [vllm-pypi]
  "0.10.1":
    alike: ["0.10.1.1"]
    beside: torch==2.7.1
    python: ["3.9", "3.10", "3.11", "3.12"]
    helps: ["transformers<4.56"]
    builds: [{cuda: "12.6", from: pypi, archs: *sm70-120}]
    source: [vllm-pypi]
  "0.10.2":
    alike: ["0.11.0"]
    beside: torch==2.8.0
    python: ["3.9", "3.10", "3.11", "3.12", "3.13"]
    helps: ["transformers<5.0"]
    builds: [{cuda: "12.8", from: pypi, archs: *sm70-120}]
    source: [vllm-pypi]
  "0.11.1":
    alike: ["0.11.2"]
    beside: torch==2.9.0
    python: ["3.10", "3.11", "3.12", "3.13"]
    builds: [{cuda: "12.8", from: pypi, archs: *sm70-120}]
    source: [vllm-pypi]
  "0.12.0":
    alike: ["0.13.0"]
    beside: torch==2.9.0
    python: ["3.10", "3.11", "3.12", "3.13"]
    glibc: "2.31"
    builds: [{cuda: "12.8", from: pypi, archs: *sm70-120}]
    source: [vllm-pypi]
  "0.14.0":
    alike: ["0.14.1", "0.15.0", "0.15.1", "0.16.0"]
    beside: torch==2.9.1
    python: ["3.10", "3.11", "3.12", "3.13"]
    glibc: "2.31"
    builds: [{cuda: "12.8", from: pypi, archs: *sm70-120}]
    source: [vllm-pypi]
  "0.17.0":
    alike: ["0.17.1", "0.18.0", "0.18.1", "0.19.0"]
    beside: torch==2.10.0
    python: ["3.10", "3.11", "3.12", "3.13"]
    glibc: "2.31"
    builds: [{cuda: "12.8", from: pypi, archs: *sm70-120}]
    source: [vllm-pypi]
  "0.19.1":
    beside: torch==2.10.0
    python: ["3.10", "3.11", "3.12", "3.13"]
    glibc: "2.31"
    helps: ["transformers<5.6"]
    builds: [{cuda: "12.8", from: pypi, archs: *sm70-120}]
    source: [vllm-pypi]
  "0.20.0":
    beside: torch==2.11.0
    python: ["3.10", "3.11", "3.12", "3.13", "3.14"]
    glibc: "2.35"
    helps: ["transformers<5.7"]
    instead: &instead1 {driver-runs-cuda: "PyPI has vLLM 0.20 and later for CUDA 13 alone. Its makers have wheels for CUDA 12.9 too, which --with takes by their URL."}
    builds: [{cuda: "13.0", from: pypi, archs: &sm75-120 ["7.5", "8.0", "8.6", "8.9", "9.0", "10.0", "12.0"]}]
    source: [vllm-pypi]
  "0.20.1":
    beside: torch==2.11.0
    python: ["3.10", "3.11", "3.12", "3.13", "3.14"]
    glibc: "2.35"
    helps: ["transformers<5.8"]
    instead: *instead1
    builds: [{cuda: "13.0", from: pypi, archs: *sm75-120}]
    source: [vllm-pypi]
  "0.20.2":
    beside: torch==2.11.0
    python: ["3.10", "3.11", "3.12", "3.13", "3.14"]
    glibc: "2.35"
    helps: ["transformers<5.9"]
    instead: *instead1
    builds: [{cuda: "13.0", from: pypi, archs: *sm75-120}]
    source: [vllm-pypi]
  "0.21.0":
    beside: torch==2.11.0
    python: ["3.10", "3.11", "3.12", "3.13", "3.14"]
    glibc: "2.24"
    helps: ["transformers<5.9"]
    instead: *instead1
    builds: [{cuda: "13.0", from: pypi, archs: *sm75-120}]
    source: [vllm-pypi]
  "0.22.0":
    alike: ["0.22.1"]
    beside: torch==2.11.0
    python: ["3.10", "3.11", "3.12", "3.13", "3.14"]
    glibc: "2.28"
    helps: ["transformers<5.11"]
    instead: *instead1
    builds: [{cuda: "13.0", from: pypi, archs: *sm75-120}]
    source: [vllm-pypi]
  "0.23.0":
    alike: ["0.24.0"]
    beside: torch==2.11.0
    python: ["3.10", "3.11", "3.12", "3.13", "3.14"]
    glibc: "2.28"
    helps: ["transformers<5.13"]
    instead: *instead1
    builds: [{cuda: "13.0", from: pypi, archs: *sm75-120}]
    source: [vllm-pypi]
  "0.25.0":
    alike: ["0.25.1"]
    beside: torch==2.11.0
    python: ["3.10", "3.11", "3.12", "3.13", "3.14"]
    glibc: "2.28"
    helps: ["transformers<5.14"]
    instead: *instead1
    builds: [{cuda: "13.0", from: pypi, archs: *sm75-120}]
    source: [vllm-pypi]
  "0.26.0":
    beside: torch==2.11.0
    python: ["3.10", "3.11", "3.12", "3.13", "3.14"]
    glibc: "2.28"
    helps: ["transformers<5.15"]
    instead: *instead1
    builds: [{cuda: "13.0", from: pypi, archs: *sm75-120}]
    source: [vllm-pypi]
  "0.27.0":
    alike: ["0.27.1"]
    beside: torch==2.13.0
    python: ["3.10", "3.11", "3.12", "3.13", "3.14"]
    glibc: "2.28"
    helps: ["transformers<5.16"]
    instead: *instead1
    builds: [{cuda: "13.0", from: pypi, archs: *sm75-120}]
    source: [vllm-pypi]
  "0.28.0":
    beside: torch==2.13.0
    python: ["3.10", "3.11", "3.12", "3.13", "3.14"]
    glibc: "2.28"
    helps: ["transformers<5.17"]
    instead: *instead1
    builds: [{cuda: "13.0", from: pypi, archs: *sm75-120}]
    source: [vllm-pypi]
  "0.29.0":
    alike: ["0.30.0"]
    beside: torch==2.13.0
    python: ["3.10", "3.11", "3.12", "3.13", "3.14"]
    glibc: "2.28"
    helps: ["transformers<5.18"]
    instead: *instead1
    builds: [{cuda: "13.0", from: pypi, archs: *sm75-120}]
    source: [vllm-pypi]
  "0.31.0":
    beside: torch==2.13.0
    python: ["3.10", "3.11", "3.12", "3.13", "3.14"]
    glibc: "2.28"
    instead: *instead1
    builds: [{cuda: "13.0", from: pypi, archs: *sm75-120}]
    source: [vllm-pypi]
  "0.32.0":
    beside: torch==2.13.0
    python: ["3.11", "3.12", "3.13", "3.14"]
    glibc: "2.28"
    instead: *instead1
    builds: [{cuda: "13.0", from: pypi, archs: *sm75-120}]
    source: [vllm-pypi]
  "0.33.0":
    alike: ["0.34.0"]
    beside: torch==2.14.0
    python: ["3.11", "3.12", "3.13", "3.14"]
    glibc: "2.28"
    instead: *instead1
    builds: [{cuda: "13.0", from: pypi, archs: *sm75-120}]
    source: [vllm-pypi]
  "0.35.0":
    alike: ["0.36.0"]
    beside: torch==2.14.0
    python: ["3.11", "3.12", "3.13", "3.14"]
    glibc: "2.28"
    companions: {torchvision: "0.29.2"}
    instead: *instead1
    builds: [{cuda: "13.0", from: pypi, archs: *sm75-120}]
    source: [vllm-pypi]
