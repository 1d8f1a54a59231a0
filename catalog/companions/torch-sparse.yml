---
# torch-sparse releases, from the first that has wheels on PyG's site. PyPI has only the source.
#   made_for  the releases of torch from just before it came out until the next did, or the last that PyG lists
# It imports torch_scatter without requiring it.
sources:
  torch-sparse-git: "PyPI file lists of torch-sparse and torch; rusty1s/pytorch_scatter README.md and setup.py, which the family shares"

companions:
  torch-sparse:
    framework: torch
    optional: true
    checks: [../../roles/pytorch/files/check_torch_geometric.py, ../../roles/pytorch/files/compiled.py]
    requires: [torch-scatter]
    source: [torch-sparse-git]

torch-sparse:
  "0.6.0":
    beside: torch>=1.4
    made_for: ">=1.4,<1.5"
    compiles: nvcc
    makers_wheel: &makers1 "https://data.pyg.org/whl/torch-{framework}%2B{variant}.html"
    builds: [{from: source}]
    unconfirmed: [made_for]
    source: [torch-sparse-git]
  "0.6.1":
    alike: ["0.6.3", "0.6.4", "0.6.5"]
    beside: torch>=1.4
    made_for: ">=1.4,<1.6"
    compiles: nvcc
    makers_wheel: *makers1
    builds: [{from: source}]
    unconfirmed: [made_for]
    source: [torch-sparse-git]
  "0.6.6":
    beside: torch>=1.4
    made_for: ">=1.4,<1.7"
    compiles: nvcc
    makers_wheel: *makers1
    builds: [{from: source}]
    unconfirmed: [made_for]
    source: [torch-sparse-git]
  "0.6.7":
    beside: torch>=1.4
    made_for: ">=1.5,<1.8"
    compiles: nvcc
    makers_wheel: *makers1
    builds: [{from: source}]
    unconfirmed: [made_for]
    source: [torch-sparse-git]
  "0.6.8":
    beside: torch>=1.4
    made_for: ">=1.6,<1.9"
    compiles: nvcc
    makers_wheel: *makers1
    builds: [{from: source}]
    unconfirmed: [made_for]
    source: [torch-sparse-git]
  "0.6.9":
    beside: torch>=1.4
    made_for: ">=1.7,<1.10"
    compiles: nvcc
    makers_wheel: *makers1
    builds: [{from: source}]
    unconfirmed: [made_for]
    source: [torch-sparse-git]
  "0.6.10":
    alike: ["0.6.11"]
    beside: torch>=1.4
    made_for: ">=1.8,<1.10"
    compiles: nvcc
    makers_wheel: *makers1
    builds: [{from: source}]
    unconfirmed: [made_for]
    source: [torch-sparse-git]
  "0.6.12":
    beside: torch>=1.4
    made_for: ">=1.8,<1.12"
    compiles: nvcc
    makers_wheel: *makers1
    builds: [{from: source}]
    unconfirmed: [made_for]
    source: [torch-sparse-git]
  "0.6.13":
    beside: torch>=1.4
    made_for: ">=1.10,<1.13"
    compiles: nvcc
    makers_wheel: *makers1
    builds: [{from: source}]
    unconfirmed: [made_for]
    source: [torch-sparse-git]
  "0.6.14":
    beside: torch>=1.4
    made_for: ">=1.11,<1.13"
    compiles: nvcc
    makers_wheel: *makers1
    builds: [{from: source}]
    unconfirmed: [made_for]
    source: [torch-sparse-git]
  "0.6.15":
    beside: torch>=1.4
    made_for: ">=1.11,<2.0"
    compiles: nvcc
    makers_wheel: *makers1
    builds: [{from: source}]
    unconfirmed: [made_for]
    source: [torch-sparse-git]
  "0.6.16":
    beside: torch>=1.4
    made_for: ">=1.12,<2.1"
    compiles: nvcc
    makers_wheel: *makers1
    builds: [{from: source}]
    unconfirmed: [made_for]
    source: [torch-sparse-git]
  "0.6.17":
    beside: torch>=1.4
    made_for: ">=1.13,<2.2"
    compiles: nvcc
    makers_wheel: *makers1
    builds: [{from: source}]
    unconfirmed: [made_for]
    source: [torch-sparse-git]
  "0.6.18":
    beside: torch>=1.4
    made_for: ">=2.0,<2.9"
    compiles: nvcc
    makers_wheel: *makers1
    builds: [{from: source}]
    unconfirmed: [made_for]
    source: [torch-sparse-git]
