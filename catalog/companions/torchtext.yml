---
# torchtext releases for Linux x86_64. It has no GPU code, so PyPI's wheel serves every variant of torch.
# Up to 0.6 it is pure Python. It ended with 0.18, which declares torch>=2.3 and was compiled against 2.3.
sources:
  torchtext-pypi: "PyPI file list of torchtext, and the METADATA of each release; 0.18.0 imported beside torch 2.3.1"
  torchtext-readme: "pytorch/text README.rst, the table of versions"

companions:
  torchtext:
    framework: torch
    optional: true
    checks: [../../roles/pytorch/files/check_torchtext.py, ../../roles/pytorch/files/compiled.py]
    source: [torchtext-pypi, torchtext-readme]

torchtext:
  "0.2.0":
    alike: ["0.2.1", "0.3.1", "0.4.0", "0.5.0", "0.6.0"]
    builds:
      - {from: pypi, beside: torch<1.6, also_serves: ["*"]}
      - {from: pypi, beside: torch>=1.6, also_serves: ["*"], superseded: true}
    source: [torchtext-pypi, torchtext-readme]
  "0.7.0":
    beside: torch==1.6.0
    python: ["3.6", "3.7", "3.8"]
    builds: [{from: pypi, also_serves: ["*"]}]
    source: [torchtext-pypi, torchtext-readme]
  "0.8.0":
    beside: torch==1.7.0
    python: ["3.6", "3.7", "3.8"]
    builds: [{from: pypi, also_serves: ["*"]}]
    source: [torchtext-pypi, torchtext-readme]
  "0.8.1":
    beside: torch==1.7.1
    python: ["3.6", "3.7", "3.8", "3.9"]
    builds: [{from: pypi, also_serves: ["*"]}]
    source: [torchtext-pypi, torchtext-readme]
  "0.9.0":
    beside: torch==1.8.0
    python: ["3.6", "3.7", "3.8", "3.9"]
    builds: [{from: pypi, also_serves: ["*"]}]
    source: [torchtext-pypi, torchtext-readme]
  "0.9.1":
    beside: torch==1.8.1
    python: ["3.6", "3.7", "3.8", "3.9"]
    builds: [{from: pypi, also_serves: ["*"]}]
    source: [torchtext-pypi, torchtext-readme]
  "0.10.0":
    beside: torch==1.9.0
    python: ["3.6", "3.7", "3.8", "3.9"]
    builds: [{from: pypi, also_serves: ["*"]}]
    source: [torchtext-pypi, torchtext-readme]
  "0.10.1":
    beside: torch==1.9.1
    python: ["3.6", "3.7", "3.8", "3.9"]
    builds: [{from: pypi, also_serves: ["*"]}]
    source: [torchtext-pypi, torchtext-readme]
  "0.11.0":
    beside: torch==1.10.0
    python: ["3.6", "3.7", "3.8", "3.9"]
    builds: [{from: pypi, also_serves: ["*"]}]
    source: [torchtext-pypi, torchtext-readme]
  "0.11.1":
    beside: torch==1.10.1
    python: ["3.6", "3.7", "3.8", "3.9"]
    builds: [{from: pypi, also_serves: ["*"]}]
    source: [torchtext-pypi, torchtext-readme]
  "0.11.2":
    beside: torch==1.10.2
    python: ["3.6", "3.7", "3.8", "3.9"]
    builds: [{from: pypi, also_serves: ["*"]}]
    source: [torchtext-pypi, torchtext-readme]
  "0.12.0":
    beside: torch==1.11.0
    python: ["3.7", "3.8", "3.9", "3.10"]
    builds: [{from: pypi, also_serves: ["*"]}]
    source: [torchtext-pypi, torchtext-readme]
  "0.13.0":
    beside: torch==1.12.0
    python: ["3.7", "3.8", "3.9", "3.10"]
    builds: [{from: pypi, also_serves: ["*"]}]
    source: [torchtext-pypi, torchtext-readme]
  "0.13.1":
    beside: torch==1.12.1
    python: ["3.7", "3.8", "3.9", "3.10"]
    builds: [{from: pypi, also_serves: ["*"]}]
    source: [torchtext-pypi, torchtext-readme]
  "0.14.0":
    beside: torch==1.13.0
    python: ["3.7", "3.8", "3.9", "3.10"]
    builds: [{from: pypi, also_serves: ["*"]}]
    source: [torchtext-pypi, torchtext-readme]
  "0.14.1":
    beside: torch==1.13.1
    python: ["3.7", "3.8", "3.9", "3.10"]
    builds: [{from: pypi, also_serves: ["*"]}]
    source: [torchtext-pypi, torchtext-readme]
  "0.15.1":
    beside: torch==2.0.0
    python: ["3.8", "3.9", "3.10", "3.11"]
    builds: [{from: pypi, also_serves: ["*"]}]
    source: [torchtext-pypi, torchtext-readme]
  "0.15.2":
    beside: torch==2.0.1
    python: ["3.8", "3.9", "3.10", "3.11"]
    builds: [{from: pypi, also_serves: ["*"]}]
    source: [torchtext-pypi, torchtext-readme]
  "0.16.0":
    beside: torch==2.1.0
    python: ["3.8", "3.9", "3.10", "3.11"]
    builds: [{from: pypi, also_serves: ["*"]}]
    source: [torchtext-pypi, torchtext-readme]
  "0.16.1":
    beside: torch==2.1.1
    python: ["3.8", "3.9", "3.10", "3.11"]
    builds: [{from: pypi, also_serves: ["*"]}]
    source: [torchtext-pypi, torchtext-readme]
  "0.16.2":
    beside: torch==2.1.2
    python: ["3.8", "3.9", "3.10", "3.11", "3.12"]
    builds: [{from: pypi, also_serves: ["*"]}]
    source: [torchtext-pypi, torchtext-readme]
  "0.17.0":
    beside: torch==2.2.0
    python: ["3.8", "3.9", "3.10", "3.11"]
    builds: [{from: pypi, also_serves: ["*"]}]
    source: [torchtext-pypi, torchtext-readme]
  "0.17.1":
    beside: torch==2.2.1
    python: ["3.8", "3.9", "3.10", "3.11"]
    builds: [{from: pypi, also_serves: ["*"]}]
    source: [torchtext-pypi, torchtext-readme]
  "0.17.2":
    beside: torch==2.2.2
    python: ["3.8", "3.9", "3.10", "3.11", "3.12"]
    builds: [{from: pypi, also_serves: ["*"]}]
    source: [torchtext-pypi, torchtext-readme]
  "0.18.0":
    beside: torch==2.3.*
    python: ["3.8", "3.9", "3.10", "3.11", "3.12"]
    builds: [{from: pypi, also_serves: ["*"]}]
    source: [torchtext-pypi, torchtext-readme]
