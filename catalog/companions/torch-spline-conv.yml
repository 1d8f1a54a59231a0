---
# torch-spline-conv releases, from the first that has wheels on PyG's site. PyPI has only the source.
#   made_for  the releases of torch from just before it came out until the next did, or the last that PyG lists
sources:
  torch-spline-conv-git: "PyPI file lists of torch-spline-conv and torch; rusty1s/pytorch_scatter README.md and setup.py, which the family shares"

companions:
  torch-spline-conv:
    framework: torch
    optional: true
    checks: [../../roles/pytorch/files/check_torch_geometric.py, ../../roles/pytorch/files/compiled.py]
    source: [torch-spline-conv-git]

torch-spline-conv:
  "1.2.0":
    beside: torch>=1.4
    made_for: ">=1.4,<1.8"
    compiles: nvcc
    makers_wheel: &makers1 "https://data.pyg.org/whl/torch-{framework}%2B{variant}.html"
    builds: [{from: source}]
    unconfirmed: [made_for]
    source: [torch-spline-conv-git]
  "1.2.1":
    beside: torch>=1.4
    made_for: ">=1.6,<2.1"
    compiles: nvcc
    makers_wheel: *makers1
    builds: [{from: source}]
    unconfirmed: [made_for]
    source: [torch-spline-conv-git]
  "1.2.2":
    beside: torch>=1.4
    made_for: ">=1.13,<2.9"
    compiles: nvcc
    makers_wheel: *makers1
    builds: [{from: source}]
    unconfirmed: [made_for]
    source: [torch-spline-conv-git]
