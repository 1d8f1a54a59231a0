---
# MMCV before 2.0, with its operators. PyPI has only the source. Up to 1.7.1 it compiles as C++14, which torch 2.1 no longer takes.
sources:
  mmcv-git: "PyPI file lists of mmcv and mmcv-full; open-mmlab/mmcv setup.py, docs/en/get_started/installation.md and its table of wheels, at the release tags"

companions:
  mmcv-full:
    framework: torch
    optional: true
    checks: [../../roles/pytorch/files/check_mmcv.py, ../../roles/pytorch/files/compiled.py]
    imported_as: mmcv
    build_time: up to an hour
    source: [mmcv-git]

mmcv-full:
  "1.0.0":
    alike: ["1.0.1", "1.0.2", "1.0.3", "1.0.4", "1.0.5", "1.1.0", "1.1.1", "1.1.2", "1.1.3", "1.1.4", "1.1.5", "1.1.6"]
    beside: "torch<1.11"
    made_for: "<1.7"
    numpy: "<2"
    helps: ["yapf<0.40.2"]
    compiles: nvcc
    makers_wheel: &makers1 "https://download.openmmlab.com/mmcv/dist/{variant}/torch{framework_series}.0/index.html"
    conda: [libgl, libglib]
    builds: [{from: source}]
    unconfirmed: [beside]
    source: [mmcv-git]
  "1.2.0":
    alike: ["1.2.1", "1.2.2", "1.2.4", "1.2.5", "1.2.6", "1.2.7", "1.3.0", "1.3.1", "1.3.3", "1.3.4", "1.3.5", "1.3.6"]
    beside: "torch<1.11"
    made_for: "<1.9"
    numpy: "<2"
    helps: ["yapf<0.40.2"]
    compiles: nvcc
    makers_wheel: *makers1
    conda: [libgl, libglib]
    builds: [{from: source}]
    unconfirmed: [beside]
    source: [mmcv-git]
  "1.3.7":
    alike: ["1.3.8", "1.3.9", "1.3.10", "1.3.11", "1.3.12", "1.3.13", "1.3.14", "1.3.15"]
    beside: "torch<1.11"
    made_for: "<1.10"
    numpy: "<2"
    helps: ["yapf<0.40.2"]
    compiles: nvcc
    makers_wheel: *makers1
    conda: [libgl, libglib]
    builds: [{from: source}]
    unconfirmed: [beside]
    source: [mmcv-git]
  "1.3.16":
    alike: ["1.3.17", "1.3.18"]
    beside: "torch<1.11"
    made_for: "<1.11"
    numpy: "<2"
    helps: ["yapf<0.40.2"]
    compiles: nvcc
    makers_wheel: *makers1
    conda: [libgl, libglib]
    builds: [{from: source}]
    unconfirmed: [beside]
    source: [mmcv-git]
  "1.4.0":
    alike: ["1.4.1", "1.4.2", "1.4.3", "1.4.4", "1.4.5", "1.4.6"]
    beside: "torch<2.1"
    made_for: "<1.11"
    numpy: "<2"
    helps: ["yapf<0.40.2"]
    compiles: nvcc
    makers_wheel: *makers1
    conda: [libgl, libglib]
    builds: [{from: source}]
    unconfirmed: [beside]
    source: [mmcv-git]
  "1.4.7":
    alike: ["1.4.8", "1.5.0", "1.5.1", "1.5.2", "1.5.3"]
    beside: "torch<2.1"
    made_for: "<1.12"
    numpy: "<2"
    helps: ["yapf<0.40.2"]
    compiles: nvcc
    makers_wheel: *makers1
    conda: [libgl, libglib]
    builds: [{from: source}]
    unconfirmed: [beside]
    source: [mmcv-git]
  "1.6.0":
    alike: ["1.6.1", "1.6.2"]
    beside: "torch<2.1"
    made_for: "<1.13"
    numpy: "<2"
    helps: ["yapf<0.40.2"]
    compiles: nvcc
    makers_wheel: *makers1
    conda: [libgl, libglib]
    builds: [{from: source}]
    unconfirmed: [beside]
    source: [mmcv-git]
  "1.7.0":
    alike: ["1.7.1"]
    beside: "torch<2.1"
    made_for: "<2"
    numpy: "<2"
    helps: ["yapf<0.40.2"]
    compiles: nvcc
    makers_wheel: *makers1
    conda: [libgl, libglib]
    builds: [{from: source}]
    unconfirmed: [beside]
    source: [mmcv-git]
  "1.7.2":
    beside: "torch"
    made_for: "<2.2"
    numpy: "<2"
    helps: ["yapf<0.40.2"]
    compiles: nvcc
    makers_wheel: *makers1
    conda: [libgl, libglib]
    builds: [{from: source}]
    unconfirmed: [beside]
    source: [mmcv-git]
