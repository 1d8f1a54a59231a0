---
# torch-cluster releases, from the first that has wheels on PyG's site. PyPI has only the source.
#   made_for  the releases of torch from just before it came out until the next did, or the last that PyG lists
sources:
  torch-cluster-git: "PyPI file lists of torch-cluster and torch; rusty1s/pytorch_scatter README.md and setup.py, which the family shares"

companions:
  torch-cluster:
    framework: torch
    optional: true
    checks: [../../roles/pytorch/files/check_torch_geometric.py, ../../roles/pytorch/files/compiled.py]
    source: [torch-cluster-git]

torch-cluster:
  "1.5.2":
    alike: ["1.5.3"]
    beside: torch>=1.4
    made_for: ">=1.4,<1.5"
    compiles: nvcc
    makers_wheel: &makers1 "https://data.pyg.org/whl/torch-{framework}%2B{variant}.html"
    builds: [{from: source}]
    unconfirmed: [made_for]
    source: [torch-cluster-git]
  "1.5.4":
    alike: ["1.5.5"]
    beside: torch>=1.4
    made_for: ">=1.4,<1.6"
    compiles: nvcc
    makers_wheel: *makers1
    builds: [{from: source}]
    unconfirmed: [made_for]
    source: [torch-cluster-git]
  "1.5.6":
    beside: torch>=1.4
    made_for: ">=1.4,<1.7"
    compiles: nvcc
    makers_wheel: *makers1
    builds: [{from: source}]
    unconfirmed: [made_for]
    source: [torch-cluster-git]
  "1.5.7":
    beside: torch>=1.4
    made_for: ">=1.5,<1.8"
    compiles: nvcc
    makers_wheel: *makers1
    builds: [{from: source}]
    unconfirmed: [made_for]
    source: [torch-cluster-git]
  "1.5.8":
    beside: torch>=1.4
    made_for: ">=1.6,<1.8"
    compiles: nvcc
    makers_wheel: *makers1
    builds: [{from: source}]
    unconfirmed: [made_for]
    source: [torch-cluster-git]
  "1.5.9":
    beside: torch>=1.4
    made_for: ">=1.6,<1.12"
    compiles: nvcc
    makers_wheel: *makers1
    builds: [{from: source}]
    unconfirmed: [made_for]
    source: [torch-cluster-git]
  "1.6.0":
    beside: torch>=1.4
    made_for: ">=1.10,<2.1"
    compiles: nvcc
    makers_wheel: *makers1
    builds: [{from: source}]
    unconfirmed: [made_for]
    source: [torch-cluster-git]
  "1.6.1":
    beside: torch>=1.4
    made_for: ">=1.13,<2.2"
    compiles: nvcc
    makers_wheel: *makers1
    builds: [{from: source}]
    unconfirmed: [made_for]
    source: [torch-cluster-git]
  "1.6.2":
    beside: torch>=1.4
    made_for: ">=2.0,<2.2"
    compiles: nvcc
    makers_wheel: *makers1
    builds: [{from: source}]
    unconfirmed: [made_for]
    source: [torch-cluster-git]
  "1.6.3":
    beside: torch>=1.4
    made_for: ">=2.0,<2.9"
    compiles: nvcc
    makers_wheel: *makers1
    builds: [{from: source}]
    unconfirmed: [made_for]
    source: [torch-cluster-git]
