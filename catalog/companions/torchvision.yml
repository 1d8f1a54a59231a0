---
# torchvision comes with every torch. Each release in frameworks/torch.yml names its version, and torch's check covers it.
sources:
  torchvision-pypi: "PyPI file list of torchvision, and the libraries inside its wheels"

companions:
  torchvision:
    framework: torch
    libraries: ["torchvision/*.so"]
    # Before 0.3 it has no compiled part, and so no build of its own on PyTorch's index.
    only_on_pypi: "<0.3"
    source: [torchvision-pypi]
