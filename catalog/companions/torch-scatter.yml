---
# torch-scatter releases, from the first that has wheels on PyG's site. PyPI has only the source.
#   made_for  the releases of torch from just before it came out until the next did, or the last that PyG lists
sources:
  torch-scatter-git: "PyPI file lists of torch-scatter and torch; rusty1s/pytorch_scatter README.md and setup.py, which the family shares"

companions:
  torch-scatter:
    framework: torch
    optional: true
    checks: [../../roles/pytorch/files/check_torch_geometric.py, ../../roles/pytorch/files/compiled.py]
    source: [torch-scatter-git]

torch-scatter:
  "2.0.3":
    beside: torch>=1.4
    made_for: ">=1.4,<1.5"
    compiles: nvcc
    makers_wheel: &makers1 "https://data.pyg.org/whl/torch-{framework}%2B{variant}.html"
    builds: [{from: source}]
    unconfirmed: [made_for]
    source: [torch-scatter-git]
  "2.0.4":
    beside: torch>=1.4
    made_for: ">=1.4,<1.6"
    compiles: nvcc
    makers_wheel: *makers1
    builds: [{from: source}]
    unconfirmed: [made_for]
    source: [torch-scatter-git]
  "2.0.5":
    beside: torch>=1.4
    made_for: ">=1.4,<1.8"
    compiles: nvcc
    makers_wheel: *makers1
    builds: [{from: source}]
    unconfirmed: [made_for]
    source: [torch-scatter-git]
  "2.0.6":
    beside: torch>=1.4
    made_for: ">=1.6,<1.9"
    compiles: nvcc
    makers_wheel: *makers1
    builds: [{from: source}]
    unconfirmed: [made_for]
    source: [torch-scatter-git]
  "2.0.7":
    beside: torch>=1.4
    made_for: ">=1.7,<1.10"
    compiles: nvcc
    makers_wheel: *makers1
    builds: [{from: source}]
    unconfirmed: [made_for]
    source: [torch-scatter-git]
  "2.0.8":
    beside: torch>=1.4
    made_for: ">=1.8,<1.11"
    compiles: nvcc
    makers_wheel: *makers1
    builds: [{from: source}]
    unconfirmed: [made_for]
    source: [torch-scatter-git]
  "2.0.9":
    beside: torch>=1.4
    made_for: ">=1.9,<2.0"
    compiles: nvcc
    makers_wheel: *makers1
    builds: [{from: source}]
    unconfirmed: [made_for]
    source: [torch-scatter-git]
  "2.1.0":
    beside: torch>=1.4
    made_for: ">=1.12,<2.1"
    compiles: nvcc
    makers_wheel: *makers1
    builds: [{from: source}]
    unconfirmed: [made_for]
    source: [torch-scatter-git]
  "2.1.1":
    beside: torch>=1.4
    made_for: ">=1.13,<2.2"
    compiles: nvcc
    makers_wheel: *makers1
    builds: [{from: source}]
    unconfirmed: [made_for]
    source: [torch-scatter-git]
  "2.1.2":
    beside: torch>=1.4
    made_for: ">=2.0,<2.9"
    compiles: nvcc
    makers_wheel: *makers1
    builds: [{from: source}]
    unconfirmed: [made_for]
    source: [torch-scatter-git]
