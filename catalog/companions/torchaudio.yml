---
# torchaudio releases for Linux x86_64. A build may repeat any field of its release to override it.
#   beside       the torch releases that it takes, from its wheel's own requirement
#   python       Pythons (3.5 and later) that have a wheel; glibc: least glibc
#   builds       each goes with torch's build for the same CUDA from the same source. A build without `cuda` is for the CPU.
#                also_serves: more variants of torch's wheels that it goes with
#   unconfirmed  fields that no listed source settles; `builds` and `python` here refer only to PyTorch's index
# torch up to 1.1 has no torchaudio on PyPI. No release follows torch's version after 2.11.
# From 0.10 a wheel links to torch's CUDA libraries, and later ones refuse to import beside another CUDA series.
# conda-forge's packages put the compiled part outside site-packages. They run on their Python fallbacks, and the check says so.
# The Pythons on PyTorch's index are taken to be PyPI's.
sources:
  torchaudio-pypi: "PyPI file list of torchaudio; in one wheel of each release, METADATA, version.py, the libraries that it links and its CUDA version check"
  torchaudio-versions: "pytorch/pytorch.github.io _get_started/previous-versions.md, in its copy in PyTorchKR/pytorch.kr"
  torchaudio-use: "Install commands and wheel names in public repositories; pytorch/pytorch issue 193651 (2.11.0 has no cu132 build)"
  torchaudio-conda: "conda-forge package list; every listed Python was solved with the CPU builds of pytorch and torchvision"

companions:
  torchaudio:
    framework: torch
    optional: true
    checks: [../../roles/pytorch/files/check_torchaudio.py]
    source: [torchaudio-pypi]

torchaudio:
  # Up to 0.9 it has no GPU code, and one wheel serves every variant of torch. PyTorch's own instructions pair them from 1.7.
  "0.3.0":
    beside: torch==1.2.0
    python: ["3.5", "3.6", "3.7"]
    builds: [{from: pypi, also_serves: ["*"]}]
    unconfirmed: [also_serves]
    source: [torchaudio-pypi]
  "0.3.1":
    beside: torch==1.3.0
    python: ["3.5", "3.6", "3.7"]
    builds: [{from: pypi, also_serves: ["*"]}]
    unconfirmed: [also_serves]
    source: [torchaudio-pypi]
  "0.3.2":
    beside: torch==1.3.1
    python: ["3.5", "3.6", "3.7"]
    builds: [{from: pypi, also_serves: ["*"]}]
    unconfirmed: [also_serves]
    source: [torchaudio-pypi]
  "0.4.0":
    beside: torch==1.4.0
    python: ["3.5", "3.6", "3.7", "3.8"]
    builds: [{from: pypi, also_serves: ["*"]}]
    unconfirmed: [also_serves]
    source: [torchaudio-pypi]
  "0.5.0":
    beside: torch==1.5.0
    python: ["3.5", "3.6", "3.7", "3.8"]
    builds: [{from: pypi, also_serves: ["*"]}]
    unconfirmed: [also_serves]
    source: [torchaudio-pypi]
  "0.5.1":
    beside: torch==1.5.1
    python: ["3.5", "3.6", "3.7", "3.8"]
    builds: [{from: pypi, also_serves: ["*"]}]
    unconfirmed: [also_serves]
    source: [torchaudio-pypi]
  "0.6.0":
    beside: torch==1.6.0
    python: ["3.6", "3.7", "3.8"]
    builds: [{from: pypi, also_serves: ["*"]}]
    unconfirmed: [also_serves]
    source: [torchaudio-pypi]
  "0.7.0":
    beside: torch==1.7.0
    python: ["3.6", "3.7", "3.8"]
    builds: [{from: pypi, also_serves: ["*"]}]
    source: [torchaudio-pypi, torchaudio-versions]
  "0.7.2":
    beside: torch==1.7.1
    python: ["3.6", "3.7", "3.8", "3.9"]
    builds: [{from: pypi, also_serves: ["*"]}]
    source: [torchaudio-pypi, torchaudio-versions]
  "0.8.0":
    beside: torch==1.8.0
    python: ["3.6", "3.7", "3.8", "3.9"]
    builds: [{from: pypi, also_serves: ["*"]}]
    source: [torchaudio-pypi, torchaudio-versions]
  "0.8.1":
    beside: torch==1.8.1
    python: ["3.6", "3.7", "3.8", "3.9"]
    builds: [{from: pypi, also_serves: ["*"]}]
    source: [torchaudio-pypi, torchaudio-versions]
  "0.9.0":
    beside: torch==1.9.0
    python: ["3.6", "3.7", "3.8", "3.9"]
    builds: [{from: pypi, also_serves: ["*"]}]
    source: [torchaudio-pypi, torchaudio-versions]
  "0.9.1":
    beside: torch==1.9.1
    python: ["3.6", "3.7", "3.8", "3.9"]
    builds: [{from: pypi, also_serves: ["*"]}]
    source: [torchaudio-pypi, torchaudio-versions]
  "0.10.0":
    beside: torch==1.10.0
    python: ["3.6", "3.7", "3.8", "3.9"]
    builds:
      - {cuda: "10.2", from: pypi}
      - {cuda: ["11.1", "11.3"], from: pytorch}
      - {from: pytorch}
    unconfirmed: [builds]
    source: [torchaudio-pypi, torchaudio-versions]
  "0.10.1":
    beside: torch==1.10.1
    python: ["3.6", "3.7", "3.8", "3.9"]
    builds:
      - {cuda: "10.2", from: pypi}
      - {cuda: ["11.1", "11.3"], from: pytorch}
      - {from: pytorch}
    unconfirmed: [builds]
    source: [torchaudio-pypi, torchaudio-versions]
  "0.10.2":
    beside: torch==1.10.2
    python: ["3.7", "3.8", "3.9"]
    builds:
      - {cuda: "10.2", from: pypi}
      - {cuda: ["11.1", "11.3"], from: pytorch}
      - {from: pytorch}
    unconfirmed: [builds]
    source: [torchaudio-pypi]
  "0.11.0":
    beside: torch==1.11.0
    python: ["3.7", "3.8", "3.9", "3.10"]
    builds:
      - {cuda: "10.2", from: pypi}
      - {cuda: ["11.3", "11.5"], from: pytorch}
      - {from: pytorch}
    unconfirmed: [builds]
    source: [torchaudio-pypi, torchaudio-versions]
  "0.12.0":
    beside: torch==1.12.0
    python: ["3.7", "3.8", "3.9", "3.10"]
    builds:
      - {cuda: "10.2", from: pypi}
      - {cuda: ["11.3", "11.6"], from: pytorch}
      - {from: pytorch}
    source: [torchaudio-pypi, torchaudio-versions]
  "0.12.1":
    beside: torch==1.12.1
    python: ["3.7", "3.8", "3.9", "3.10"]
    builds:
      - {cuda: "10.2", from: pypi}
      - {cuda: ["11.3", "11.6"], from: pytorch}
      - {from: pytorch}
    source: [torchaudio-pypi, torchaudio-versions]
  "0.13.0":
    beside: torch==1.13.0
    python: ["3.7", "3.8", "3.9", "3.10"]
    builds:
      - {cuda: "11.7", from: pypi}
      - {cuda: "11.6", from: pytorch}
      - {from: pytorch}
    source: [torchaudio-pypi, torchaudio-versions]
  "0.13.1":
    beside: torch==1.13.1
    python: ["3.7", "3.8", "3.9", "3.10"]
    builds:
      - {cuda: "11.7", from: pypi}
      - {cuda: "11.6", from: pytorch}
      - {from: pytorch}
    source: [torchaudio-pypi, torchaudio-versions]
  # 2.0.1 replaces it, for the same torch.
  "2.0.0":
    beside: torch==2.0.0
    python: ["3.8", "3.9", "3.10", "3.11"]
    yanked: true
    builds:
      - {cuda: "11.7", from: pypi}
      - {cuda: "11.8", from: pytorch}
      - {from: pytorch}
    unconfirmed: [builds]
    source: [torchaudio-pypi]
  "2.0.1":
    beside: torch==2.0.0
    python: ["3.8", "3.9", "3.10", "3.11"]
    builds:
      - {cuda: "11.7", from: pypi}
      - {cuda: "11.8", from: pytorch}
      - {from: pytorch}
    source: [torchaudio-pypi, torchaudio-versions]
  "2.0.2":
    beside: torch==2.0.1
    python: ["3.8", "3.9", "3.10", "3.11"]
    builds:
      - {cuda: "11.7", from: pypi}
      - {cuda: "11.8", from: pytorch}
      - {from: pytorch}
    source: [torchaudio-pypi, torchaudio-versions]
  "2.1.0":
    beside: torch==2.1.0
    python: ["3.8", "3.9", "3.10", "3.11"]
    builds:
      - {cuda: "12.1", from: pypi}
      - {cuda: "11.8", from: pytorch}
      - {from: pytorch}
    source: [torchaudio-pypi, torchaudio-versions]
  "2.1.1":
    beside: torch==2.1.1
    python: ["3.8", "3.9", "3.10", "3.11"]
    builds:
      - {cuda: "12.1", from: pypi}
      - {cuda: "11.8", from: pytorch}
      - {from: pytorch}
    source: [torchaudio-pypi, torchaudio-versions]
  "2.1.2":
    beside: torch==2.1.2
    python: ["3.8", "3.9", "3.10", "3.11"]
    builds:
      - {cuda: "12.1", from: pypi}
      - {cuda: "11.8", from: pytorch}
      - {from: pytorch}
    source: [torchaudio-pypi, torchaudio-versions]
  "2.2.0":
    beside: torch==2.2.0
    python: ["3.8", "3.9", "3.10", "3.11", "3.12"]
    builds:
      - {cuda: "12.1", from: pypi}
      - {cuda: "11.8", from: pytorch}
      - {from: pytorch}
    source: [torchaudio-pypi, torchaudio-versions]
  "2.2.1":
    beside: torch==2.2.1
    python: ["3.8", "3.9", "3.10", "3.11", "3.12"]
    builds:
      - {cuda: "12.1", from: pypi}
      - {cuda: "11.8", from: pytorch}
      - {from: pytorch}
    source: [torchaudio-pypi, torchaudio-versions]
  "2.2.2":
    beside: torch==2.2.2
    python: ["3.8", "3.9", "3.10", "3.11", "3.12"]
    builds:
      - {cuda: "12.1", from: pypi}
      - {cuda: "11.8", from: pytorch}
      - {from: pytorch}
    source: [torchaudio-pypi, torchaudio-versions]
  "2.3.0":
    beside: torch==2.3.0
    python: ["3.8", "3.9", "3.10", "3.11", "3.12"]
    builds:
      - {cuda: "12.1", from: pypi}
      - {cuda: "11.8", from: pytorch}
      - {from: pytorch}
    source: [torchaudio-pypi, torchaudio-versions]
  "2.3.1":
    beside: torch==2.3.1
    python: ["3.8", "3.9", "3.10", "3.11", "3.12"]
    builds:
      - {cuda: "12.1", from: pypi}
      - {cuda: "11.8", from: pytorch}
      - {from: pytorch}
    source: [torchaudio-pypi, torchaudio-versions]
  "2.4.0":
    beside: torch==2.4.0
    python: ["3.8", "3.9", "3.10", "3.11", "3.12"]
    builds:
      - {cuda: "12.1", from: pypi}
      - {cuda: ["11.8", "12.4"], from: pytorch}
      - {from: pytorch}
    source: [torchaudio-pypi, torchaudio-versions]
  "2.4.1":
    beside: torch==2.4.1
    python: ["3.8", "3.9", "3.10", "3.11", "3.12"]
    builds:
      - {cuda: "12.1", from: pypi}
      - {cuda: ["11.8", "12.4"], from: pytorch}
      - {from: pytorch}
      - {from: conda-forge, python: ["3.10", "3.11"]}
    source: [torchaudio-pypi, torchaudio-versions, torchaudio-conda]
  "2.5.0":
    beside: torch==2.5.0
    python: ["3.9", "3.10", "3.11", "3.12"]
    builds:
      - {cuda: "12.4", from: pypi}
      - {cuda: ["11.8", "12.1"], from: pytorch}
      - {from: pytorch}
    source: [torchaudio-pypi, torchaudio-versions]
  "2.5.1":
    beside: torch==2.5.1
    python: ["3.9", "3.10", "3.11", "3.12"]
    builds:
      - {cuda: "12.4", from: pypi}
      - {cuda: ["11.8", "12.1"], from: pytorch}
      - {from: pytorch}
      - {from: conda-forge, python: ["3.9", "3.10", "3.11"]}
    source: [torchaudio-pypi, torchaudio-versions, torchaudio-conda]
  "2.6.0":
    beside: torch==2.6.0
    python: ["3.9", "3.10", "3.11", "3.12", "3.13"]
    builds:
      - {cuda: "12.4", from: pypi}
      - {cuda: ["11.8", "12.6"], from: pytorch}
      - {from: pytorch}
      - {from: conda-forge, python: ["3.11"]}
    source: [torchaudio-pypi, torchaudio-versions, torchaudio-conda]
  "2.7.0":
    beside: torch==2.7.0
    python: ["3.9", "3.10", "3.11", "3.12", "3.13"]
    glibc: "2.28"
    builds:
      - {cuda: "12.6", from: pypi}
      - {cuda: ["11.8", "12.8"], from: pytorch}
      - {from: pytorch}
    source: [torchaudio-pypi, torchaudio-versions]
  "2.7.1":
    beside: torch==2.7.1
    python: ["3.9", "3.10", "3.11", "3.12", "3.13"]
    glibc: "2.28"
    builds:
      - {cuda: "12.6", from: pypi}
      - {cuda: ["11.8", "12.8"], from: pytorch}
      - {from: pytorch}
      - {from: conda-forge, python: ["3.11", "3.12", "3.13"]}
    source: [torchaudio-pypi, torchaudio-versions, torchaudio-conda]
  "2.8.0":
    beside: torch==2.8.0
    python: ["3.9", "3.10", "3.11", "3.12", "3.13"]
    glibc: "2.28"
    builds:
      - {cuda: "12.8", from: pypi}
      - {cuda: ["12.6", "12.9"], from: pytorch}
      - {from: pytorch}
      - {from: conda-forge, python: ["3.11", "3.13"]}
    source: [torchaudio-pypi, torchaudio-versions, torchaudio-conda]
  "2.9.0":
    beside: torch==2.9.0
    python: ["3.10", "3.11", "3.12", "3.13", "3.14"]
    glibc: "2.28"
    builds:
      - {cuda: "12.8", from: pypi}
      - {cuda: ["12.6", "13.0"], from: pytorch}
      - {from: pytorch}
    source: [torchaudio-pypi, torchaudio-versions]
  "2.9.1":
    beside: torch==2.9.1
    python: ["3.10", "3.11", "3.12", "3.13", "3.14"]
    glibc: "2.28"
    builds:
      - {cuda: "12.8", from: pypi}
      - {cuda: ["12.6", "13.0"], from: pytorch}
      - {from: pytorch}
      - {from: conda-forge, python: ["3.12"]}
    source: [torchaudio-pypi, torchaudio-versions, torchaudio-conda]
  "2.10.0":
    beside: torch==2.10.0
    python: ["3.10", "3.11", "3.12", "3.13", "3.14"]
    glibc: "2.28"
    builds:
      - {cuda: "12.8", from: pypi}
      - {cuda: ["12.6", "13.0"], from: pytorch}
      - {from: pytorch}
      - {from: conda-forge, python: ["3.10", "3.11", "3.12", "3.13", "3.14"]}
    source: [torchaudio-pypi, torchaudio-versions, torchaudio-conda]
  # From 2.11 it is built on torch's stable interface, and takes every later torch. 2.11.0 declares no requirement, and needs torch's very CUDA series.
  "2.11.0":
    beside: torch>=2.11
    python: ["3.10", "3.11", "3.12", "3.13", "3.14"]
    glibc: "2.28"
    builds:
      - {cuda: "13.0", from: pypi}
      - {cuda: ["12.6", "12.8", "12.9"], from: pytorch}
      - {from: pytorch}
    source: [torchaudio-pypi, torchaudio-versions, torchaudio-use]
  # One wheel serves every Python from 3.10, and it needs only the same CUDA major.
  "2.11.1":
    beside: torch>=2.11
    python: ["3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
    glibc: "2.28"
    builds:
      - {cuda: "13.2", from: pypi, also_serves: ["cu13*"]}
      - {cuda: ["13.2", "13.4"], from: pytorch}
      - {from: pytorch}
    source: [torchaudio-pypi, torchaudio-use]
