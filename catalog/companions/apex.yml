---
# NVIDIA's Apex. The package of that name on PyPI is another project's. Every commit calls itself 0.1; this one is the tag 25.09.
sources:
  apex-git: "NVIDIA/apex README.md and setup.py"

companions:
  apex:
    framework: torch
    optional: true
    checks: [../../roles/pytorch/files/check_apex.py, ../../roles/pytorch/files/compiled.py]
    needs_cuda: true
    build_time: half an hour
    cuda_build_environment: {APEX_CPP_EXT: "1", APEX_CUDA_EXT: "1"}
    source: [apex-git]

apex:
  "0.1":
    beside: torch>=2.1
    made_for: "<2.10"
    package: "apex @ git+https://github.com/NVIDIA/apex.git@4bdecd06b3c4b2c0a8fb6603829a8f9f05a42b49"
    compiles: nvcc
    builds: [{from: source, also_serves: ["cu*"]}]
    unconfirmed: [beside]
    source: [apex-git]
