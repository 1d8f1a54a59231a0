---
# Detectron2 releases, which PyPI lacks. Each is the commit of its tag. It has had no release since torch 1.10, so for later ones 0.6 is its main branch of June 2026.
# The tags use a constant that Pillow 10 removed, and the model zoo imports pkg_resources.
sources:
  detectron2-git: "facebookresearch/detectron2 setup.py and INSTALL.md at each of these commits"

companions:
  detectron2:
    framework: torch
    optional: true
    checks: [../../roles/pytorch/files/check_detectron2.py, ../../roles/pytorch/files/compiled.py]
    source: [detectron2-git]

detectron2:
  "0.2.1":
    beside: "torch>=1.4,<1.7"
    package: "detectron2 @ git+https://github.com/facebookresearch/detectron2.git@be792b959bca9af0aacfa04799537856c7a92802"
    compiles: nvcc
    makers_wheel: &makers1 "https://dl.fbaipublicfiles.com/detectron2/wheels/{variant}/torch{framework_series}/index.html"
    helps: ["pillow<10"]
    builds: [{from: source}]
    source: [detectron2-git]
  "0.3":
    beside: "torch>=1.5,<1.8"
    package: "detectron2 @ git+https://github.com/facebookresearch/detectron2.git@4841e70ee48da72c32304f9ebf98138c2a70048d"
    compiles: nvcc
    makers_wheel: *makers1
    helps: ["pillow<10"]
    builds: [{from: source}]
    source: [detectron2-git]
  "0.4":
    beside: "torch>=1.6,<1.9"
    package: "detectron2 @ git+https://github.com/facebookresearch/detectron2.git@4aca4bdaa9ad48b8e91d7520e0d0815bb8ca0fb1"
    compiles: nvcc
    makers_wheel: *makers1
    helps: ["pillow<10"]
    builds: [{from: source}]
    source: [detectron2-git]
  "0.5":
    beside: "torch>=1.7,<1.10"
    package: "detectron2 @ git+https://github.com/facebookresearch/detectron2.git@82a57ce0b70057685962b352535147d9a8118578"
    compiles: nvcc
    makers_wheel: *makers1
    helps: ["pillow<10"]
    builds: [{from: source}]
    source: [detectron2-git]
  "0.6":
    compiles: nvcc
    builds:
      - {from: source, beside: "torch>=1.8,<1.11", package: "detectron2 @ git+https://github.com/facebookresearch/detectron2.git@d1e04565d3bec8719335b88be9e9b961bf3ec464", makers_wheel: *makers1, helps: ["pillow<10"]}
      - {from: source, beside: "torch>=1.11", package: "detectron2 @ git+https://github.com/facebookresearch/detectron2.git@02b5c4e295e990042a714712c21dc79b731e8833", wheels: ["setuptools<81"]}
    source: [detectron2-git]
