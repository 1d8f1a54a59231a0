---
# FlashAttention releases. PyPI has only the source. Its makers attach wheels to each release on GitHub, under the name that its setup.py looks for.
#   made_for  the releases of torch that have such a wheel, and for which it loads
sources:
  flash-attn-git: "PyPI file list of flash-attn; Dao-AILab/flash-attention setup.py and .github/workflows/publish.yml at each tag"

companions:
  flash-attn:
    framework: torch
    optional: true
    checks: [../../roles/pytorch/files/check_flash_attn.py, ../../roles/pytorch/files/compiled.py]
    needs_cuda: true
    build_time: hours
    # Left alone, its setup.py downloads a wheel that no lock has hashed.
    cuda_build_environment: {FLASH_ATTENTION_FORCE_BUILD: "TRUE", FLASH_ATTN_CUDA_ARCHS: "{major_archs}", NVCC_THREADS: "1"}
    job_memory: 9000
    source: [flash-attn-git]

flash-attn:
  "1.0.4":
    alike: ["1.0.5", "1.0.6", "1.0.7", "1.0.8", "1.0.9"]
    beside: torch>=1.12
    made_for: "<2.1"
    archs: ["7.5", "8.0", "9.0"]
    superseded: true
    compiles: nvcc
    builds: [{from: source, also_serves: ["cu*"]}]
    source: [flash-attn-git]
  "2.0.0.post1":
    alike: ["2.0.1", "2.0.2", "2.0.3", "2.0.4", "2.0.5"]
    beside: torch>=1.12
    made_for: "<2.2"
    archs: &sm80-90 ["8.0", "9.0"]
    compiles: nvcc
    instead: &instead1 {gpu-code: "FlashAttention 2 needs Ampere or later, and 1.0.9 needs Turing. On any GPU, torch's own scaled_dot_product_attention does the same job."}
    builds: [{from: source, also_serves: ["cu11[4-8]", "cu12*"]}]
    source: [flash-attn-git]
  "2.0.6":
    alike: ["2.0.6.post2", "2.0.7", "2.0.8", "2.0.9", "2.1.0", "2.1.1", "2.1.2.post3", "2.2.0", "2.2.1", "2.2.2", "2.2.3.post2", "2.2.4", "2.2.4.post1", "2.2.5", "2.3.0", "2.3.1.post1",
            "2.3.2", "2.3.3", "2.3.4", "2.3.5"]
    beside: torch>=1.12
    made_for: "<2.2"
    archs: *sm80-90
    compiles: nvcc
    instead: *instead1
    builds: [{from: source, also_serves: ["cu11[678]", "cu12*"], makers_wheel: "https://github.com/Dao-AILab/flash-attention/releases/download/v{version}/flash_attn-{version}+{variant}torch{framework_series}cxx11abi{cxx11_abi}-{python}-{python}-linux_{machine}.whl"}]
    source: [flash-attn-git]
  "2.3.6":
    alike: ["2.4.0.post1", "2.4.1", "2.4.2", "2.4.3.post1", "2.5.0", "2.5.1.post1", "2.5.2", "2.5.3", "2.5.4", "2.5.5", "2.5.6", "2.5.7"]
    beside: torch>=1.12
    made_for: "<2.3"
    archs: *sm80-90
    compiles: nvcc
    instead: *instead1
    builds:
      - {from: source, also_serves: ["cu11[678]"], makers_wheel: &makers2 "https://github.com/Dao-AILab/flash-attention/releases/download/v{version}/flash_attn-{version}+cu118torch{framework_series}cxx11abi{cxx11_abi}-{python}-{python}-linux_{machine}.whl"}
      - {from: source, also_serves: ["cu12*"], makers_wheel: &makers3 "https://github.com/Dao-AILab/flash-attention/releases/download/v{version}/flash_attn-{version}+cu122torch{framework_series}cxx11abi{cxx11_abi}-{python}-{python}-linux_{machine}.whl"}
    source: [flash-attn-git]
  "2.5.8":
    alike: ["2.5.9.post1"]
    beside: torch>=1.12
    made_for: "<2.4"
    archs: *sm80-90
    compiles: nvcc
    instead: *instead1
    builds:
      - {from: source, also_serves: ["cu11[678]"], makers_wheel: *makers2}
      - {from: source, also_serves: ["cu12*"], makers_wheel: *makers3}
    source: [flash-attn-git]
  "2.6.0.post1":
    beside: torch>=1.12
    made_for: ">=2.0,<2.5"
    archs: *sm80-90
    compiles: nvcc
    instead: *instead1
    builds:
      - {from: source, also_serves: ["cu11[678]"], makers_wheel: *makers2}
      - {from: source, also_serves: ["cu12*"], makers_wheel: *makers3}
    source: [flash-attn-git]
  "2.6.1":
    alike: ["2.6.2", "2.6.3"]
    beside: torch>=1.12
    made_for: ">=2.0,<2.5"
    archs: *sm80-90
    compiles: nvcc
    instead: *instead1
    builds:
      - {from: source, also_serves: ["cu11[678]"], makers_wheel: *makers2}
      - {from: source, also_serves: ["cu12*"], makers_wheel: "https://github.com/Dao-AILab/flash-attention/releases/download/v{version}/flash_attn-{version}+cu123torch{framework_series}cxx11abi{cxx11_abi}-{python}-{python}-linux_{machine}.whl"}
    source: [flash-attn-git]
  "2.7.0.post2":
    alike: ["2.7.1.post4", "2.7.2.post1"]
    beside: torch>=2.1
    made_for: ">=2.1,<2.6"
    archs: *sm80-90
    compiles: nvcc
    instead: *instead1
    builds: [{from: source, also_serves: ["cu11[78]", "cu12*", "cu13*"], makers_wheel: &makers5 "https://github.com/Dao-AILab/flash-attention/releases/download/v{version}/flash_attn-{version}+cu{cuda_major}torch{framework_series}cxx11abi{cxx11_abi}-{python}-{python}-linux_{machine}.whl"}]
    source: [flash-attn-git]
  "2.7.3":
    beside: torch>=2.1
    made_for: ">=2.1,<2.6"
    archs: &sm80-120 ["8.0", "9.0", "10.0", "12.0"]
    compiles: nvcc
    instead: *instead1
    builds: [{from: source, also_serves: ["cu11[78]", "cu12*", "cu13*"], makers_wheel: *makers5}]
    source: [flash-attn-git]
  "2.7.4.post1":
    beside: torch>=2.2
    made_for: ">=2.2,<2.7"
    archs: *sm80-120
    compiles: nvcc
    instead: *instead1
    builds: [{from: source, also_serves: ["cu11[78]", "cu12*", "cu13*"], makers_wheel: *makers5}]
    source: [flash-attn-git]
  "2.8.0.post2":
    alike: ["2.8.1", "2.8.2"]
    beside: torch>=2.2
    made_for: "==2.7.*"
    archs: *sm80-120
    compiles: nvcc
    instead: *instead1
    builds: [{from: source, also_serves: ["cu11[78]", "cu12*", "cu13*"], makers_wheel: *makers5}]
    source: [flash-attn-git]
  "2.8.3":
    alike: ["2.8.3.post1", "2.8.3.post2"]
    beside: torch>=2.2
    made_for: ">=2.7,<2.9"
    archs: *sm80-120
    compiles: nvcc
    instead: *instead1
    builds: [{from: source, also_serves: ["cu11[78]", "cu12*", "cu13*"], makers_wheel: *makers5}]
    source: [flash-attn-git]
