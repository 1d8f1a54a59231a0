---
# MMCV releases. PyPI has only the source. Before 2.0 this package is pure Python, and mmcv-full is the one with the operators.
# OpenCV's wheels load libGL and GLib, which a server lacks. yapf 0.40.2 removed an argument that Config passes.
sources:
  mmcv-git: "PyPI file lists of mmcv and mmcv-full; open-mmlab/mmcv setup.py, docs/en/get_started/installation.md and its table of wheels, at the release tags"

companions:
  mmcv:
    framework: torch
    optional: true
    checks: [../../roles/pytorch/files/check_mmcv.py, ../../roles/pytorch/files/compiled.py]
    build_time: up to an hour
    source: [mmcv-git]

mmcv:
  "0.4.0":
    alike: ["0.4.2", "0.4.3", "0.4.4", "0.5.0", "0.5.1", "0.5.3", "0.5.4", "0.5.5", "0.5.6", "0.5.7", "0.5.8", "0.5.9", "0.6.0", "0.6.1", "0.6.2", "1.0.0",
            "1.0.1", "1.0.2", "1.0.3", "1.0.4", "1.0.5", "1.1.0", "1.1.1", "1.1.2", "1.1.3", "1.1.4", "1.1.5", "1.1.6"]
    beside: torch
    made_for: "<1.7"
    numpy: "<2"
    helps: ["yapf<0.40.2"]
    conda: [libgl, libglib]
    builds: [{from: source}]
    source: [mmcv-git]
  "1.2.0":
    alike: ["1.2.1", "1.2.2", "1.2.3", "1.2.4", "1.2.5", "1.2.6", "1.2.7", "1.3.0", "1.3.1", "1.3.3", "1.3.4", "1.3.5", "1.3.6"]
    beside: torch
    made_for: "<1.9"
    numpy: "<2"
    helps: ["yapf<0.40.2"]
    conda: [libgl, libglib]
    builds: [{from: source}]
    source: [mmcv-git]
  "1.3.7":
    alike: ["1.3.8", "1.3.9", "1.3.10", "1.3.11", "1.3.12", "1.3.13", "1.3.14", "1.3.15"]
    beside: torch
    made_for: "<1.10"
    numpy: "<2"
    helps: ["yapf<0.40.2"]
    conda: [libgl, libglib]
    builds: [{from: source}]
    source: [mmcv-git]
  "1.3.16":
    alike: ["1.3.17", "1.3.18", "1.4.0", "1.4.1", "1.4.2", "1.4.3", "1.4.4", "1.4.5", "1.4.6"]
    beside: torch
    made_for: "<1.11"
    numpy: "<2"
    helps: ["yapf<0.40.2"]
    conda: [libgl, libglib]
    builds: [{from: source}]
    source: [mmcv-git]
  "1.4.7":
    alike: ["1.4.8", "1.5.0", "1.5.1", "1.5.2", "1.5.3"]
    beside: torch
    made_for: "<1.12"
    numpy: "<2"
    helps: ["yapf<0.40.2"]
    conda: [libgl, libglib]
    builds: [{from: source}]
    source: [mmcv-git]
  "1.6.0":
    alike: ["1.6.1", "1.6.2"]
    beside: torch
    made_for: "<1.13"
    numpy: "<2"
    helps: ["yapf<0.40.2"]
    conda: [libgl, libglib]
    builds: [{from: source}]
    source: [mmcv-git]
  "1.7.0":
    alike: ["1.7.1", "1.7.2"]
    beside: torch
    made_for: "<2"
    numpy: "<2"
    helps: ["yapf<0.40.2"]
    conda: [libgl, libglib]
    builds: [{from: source}]
    source: [mmcv-git]
  "2.0.0":
    alike: ["2.0.1"]
    beside: "torch>=1.6,<2.1"
    made_for: "<2.1"
    compiles: nvcc
    makers_wheel: &makers1 "https://download.openmmlab.com/mmcv/dist/{variant}/torch{framework_series}.0/index.html"
    conda: [libgl, libglib]
    builds: [{from: source}]
    source: [mmcv-git]
  "2.1.0":
    beside: "torch>=1.6"
    made_for: "<2.2"
    compiles: nvcc
    makers_wheel: *makers1
    conda: [libgl, libglib]
    builds: [{from: source}]
    source: [mmcv-git]
  "2.2.0":
    beside: "torch>=1.6"
    made_for: "<2.5"
    compiles: nvcc
    makers_wheel: *makers1
    conda: [libgl, libglib]
    builds: [{from: source}]
    source: [mmcv-git]
