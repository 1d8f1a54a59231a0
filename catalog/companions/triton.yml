---
# Triton releases for Linux x86_64. From torch 2.0, each CUDA build of torch requires one release.
# It compiles as it runs, for Volta and later, and builds its launchers with a C compiler.
sources:
  triton-pypi: "PyPI file list of triton, and the METADATA of each torch"
  triton-readme: "triton-lang/triton README.md, on compatibility"

companions:
  triton:
    framework: torch
    optional: true
    checks: [../../roles/pytorch/files/check_triton.py, ../../roles/pytorch/files/compiled.py]
    needs_cuda: true
    usable_alone: true
    needs_c_compiler: ">=1"
    source: [triton-pypi, triton-readme]

triton:
  "1.0.0":
    alike: ["1.1.0", "1.1.1"]
    beside: "torch<2"
    python: ["3.6", "3.7", "3.8", "3.9"]
    archs: &sm70-120 ["7.0", "8.0", "9.0", "10.0", "12.0"]
    builds: [{from: pypi, also_serves: ["cu*"]}]
    source: [triton-pypi, triton-readme]
  "2.0.0":
    beside: "torch<=2.0.1"
    python: ["3.6", "3.7", "3.8", "3.9", "3.10", "3.11"]
    archs: *sm70-120
    builds: [{from: pypi, also_serves: ["cu*"]}]
    source: [triton-pypi, triton-readme]
  "2.1.0":
    beside: "torch>=2.1.0,<=2.1.2"
    python: ["3.7", "3.8", "3.9", "3.10", "3.11"]
    archs: *sm70-120
    builds:
      - {from: pypi, also_serves: ["cu*"]}
      - {from: pypi, also_serves: ["cu*"], beside: torch<2, superseded: true}
    source: [triton-pypi, triton-readme]
  "2.2.0":
    beside: "torch>=2.2.0,<=2.2.2"
    python: ["3.7", "3.8", "3.9", "3.10", "3.11", "3.12"]
    archs: *sm70-120
    builds: [{from: pypi, also_serves: ["cu*"]}]
    source: [triton-pypi, triton-readme]
  "2.3.0":
    beside: "torch==2.3.0"
    python: ["3.7", "3.8", "3.9", "3.10", "3.11", "3.12"]
    archs: *sm70-120
    builds: [{from: pypi, also_serves: ["cu*"]}]
    source: [triton-pypi, triton-readme]
  "2.3.1":
    beside: "torch==2.3.1"
    python: ["3.7", "3.8", "3.9", "3.10", "3.11", "3.12"]
    archs: *sm70-120
    builds: [{from: pypi, also_serves: ["cu*"]}]
    source: [triton-pypi, triton-readme]
  "3.0.0":
    beside: "torch>=2.4.0,<=2.4.1"
    python: ["3.8", "3.9", "3.10", "3.11", "3.12"]
    archs: *sm70-120
    builds: [{from: pypi, also_serves: ["cu*"]}]
    source: [triton-pypi, triton-readme]
  "3.1.0":
    beside: "torch>=2.5.0,<=2.5.1"
    python: ["3.8", "3.9", "3.10", "3.11", "3.12"]
    archs: *sm70-120
    builds: [{from: pypi, also_serves: ["cu*"]}]
    source: [triton-pypi, triton-readme]
  "3.2.0":
    beside: "torch==2.6.0"
    python: ["3.9", "3.10", "3.11", "3.12", "3.13"]
    archs: *sm70-120
    builds: [{from: pypi, also_serves: ["cu*"]}]
    source: [triton-pypi, triton-readme]
  "3.3.0":
    beside: "torch==2.7.0"
    python: ["3.9", "3.10", "3.11", "3.12", "3.13"]
    glibc: "2.27"
    archs: *sm70-120
    builds: [{from: pypi, also_serves: ["cu*"]}]
    source: [triton-pypi, triton-readme]
  "3.3.1":
    beside: "torch==2.7.1"
    python: ["3.9", "3.10", "3.11", "3.12", "3.13"]
    glibc: "2.27"
    archs: *sm70-120
    builds: [{from: pypi, also_serves: ["cu*"]}]
    source: [triton-pypi, triton-readme]
  "3.4.0":
    beside: "torch==2.8.0"
    python: ["3.9", "3.10", "3.11", "3.12", "3.13"]
    glibc: "2.27"
    archs: *sm70-120
    builds: [{from: pypi, also_serves: ["cu*"]}]
    source: [triton-pypi, triton-readme]
  "3.5.0":
    beside: "torch==2.9.0"
    python: ["3.10", "3.11", "3.12", "3.13", "3.14"]
    glibc: "2.27"
    archs: *sm70-120
    builds: [{from: pypi, also_serves: ["cu*"]}]
    source: [triton-pypi, triton-readme]
  "3.5.1":
    beside: "torch==2.9.1"
    python: ["3.10", "3.11", "3.12", "3.13", "3.14"]
    glibc: "2.27"
    archs: *sm70-120
    builds: [{from: pypi, also_serves: ["cu*"]}]
    source: [triton-pypi, triton-readme]
  "3.6.0":
    beside: "torch>=2.10.0,<=2.11.0"
    python: ["3.10", "3.11", "3.12", "3.13", "3.14"]
    glibc: "2.27"
    archs: *sm70-120
    builds: [{from: pypi, also_serves: ["cu*"]}]
    source: [triton-pypi, triton-readme]
  "3.7.0":
    beside: "torch==2.12.0"
    python: ["3.10", "3.11", "3.12", "3.13", "3.14"]
    glibc: "2.27"
    archs: *sm70-120
    builds: [{from: pypi, also_serves: ["cu*"]}]
    source: [triton-pypi, triton-readme]
  "3.7.1":
    beside: "torch>=2.12.1,<=2.13.0"
    python: ["3.10", "3.11", "3.12", "3.13", "3.14"]
    glibc: "2.27"
    archs: *sm70-120
    builds: [{from: pypi, also_serves: ["cu*"]}]
    source: [triton-pypi, triton-readme]
  "3.8.0":
    beside: "torch>=2.14.0,<=2.14.1"
    python: ["3.10", "3.11", "3.12", "3.13", "3.14"]
    glibc: "2.27"
    archs: *sm70-120
    builds: [{from: pypi, also_serves: ["cu*"]}]
    source: [triton-pypi, triton-readme]
  "3.9.0":
    beside: "torch>=2.15.0,<=2.16.0"
    python: ["3.11", "3.12", "3.13", "3.14", "3.15"]
    glibc: "2.27"
    archs: *sm70-120
    builds: [{from: pypi, also_serves: ["cu*"]}]
    source: [triton-pypi, triton-readme]
