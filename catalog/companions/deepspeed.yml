---
# DeepSpeed releases. PyPI has only the source, which installs without compiling: each operator is compiled at its first use.
#   made_for  the releases of torch of its time. Before 0.8.3 it imports torch._six, which torch 2 removed
sources:
  deepspeed-pypi: "PyPI file lists of deepspeed and torch; its setup.py and op_builder/"

companions:
  deepspeed:
    framework: torch
    optional: true
    checks: [../../roles/pytorch/files/check_deepspeed.py, ../../roles/pytorch/files/compiled.py]
    needs_nvcc: true
    build_environment: {DS_BUILD_OPS: "0"}
    source: [deepspeed-pypi]

deepspeed:
  "0.3.1":
    alike: ["0.3.2", "0.3.3", "0.3.4", "0.3.5", "0.3.6", "0.3.7", "0.3.8", "0.3.9", "0.3.10", "0.3.12", "0.3.13", "0.3.14", "0.3.15", "0.3.16", "0.4.0", "0.4.1",
            "0.4.2", "0.4.3", "0.4.4", "0.4.5"]
    beside: "torch<2"
    made_for: "<1.10"
    numpy: "<2"
    builds: [{from: source}]
    unconfirmed: [beside]
    source: [deepspeed-pypi]
  "0.5.0":
    alike: ["0.5.1", "0.5.2", "0.5.3", "0.5.4", "0.5.5", "0.5.6", "0.5.7", "0.5.8", "0.5.9", "0.5.10"]
    beside: "torch<2"
    made_for: "<1.13"
    numpy: "<2"
    builds: [{from: source}]
    unconfirmed: [beside]
    source: [deepspeed-pypi]
  "0.6.0":
    alike: ["0.6.1", "0.6.3", "0.6.4", "0.6.5", "0.6.6", "0.6.7"]
    beside: "torch<2"
    made_for: "<1.13"
    numpy: "<2"
    helps: ["pydantic<2"]
    builds: [{from: source}]
    unconfirmed: [beside]
    source: [deepspeed-pypi]
  "0.7.0":
    alike: ["0.7.1", "0.7.2", "0.7.3", "0.7.4", "0.7.5", "0.7.6", "0.7.7", "0.8.0", "0.8.1", "0.8.2"]
    beside: "torch<2"
    made_for: "<2"
    numpy: "<2"
    helps: ["pydantic<2"]
    builds: [{from: source}]
    unconfirmed: [beside]
    source: [deepspeed-pypi]
  "0.8.3":
    alike: ["0.9.0"]
    beside: "torch"
    made_for: "<2.2"
    numpy: "<2"
    helps: ["pydantic<2"]
    builds: [{from: source}]
    unconfirmed: [beside]
    source: [deepspeed-pypi]
  "0.9.1":
    alike: ["0.9.2", "0.9.3", "0.9.4", "0.9.5", "0.10.0", "0.10.1", "0.10.2", "0.10.3", "0.11.0", "0.11.1", "0.11.2"]
    beside: "torch"
    made_for: "<2.2"
    numpy: "<2"
    builds: [{from: source}]
    unconfirmed: [beside]
    source: [deepspeed-pypi]
  "0.12.0":
    alike: ["0.12.1", "0.12.2", "0.12.3", "0.12.4", "0.12.5", "0.12.6", "0.13.0", "0.13.1", "0.13.2", "0.13.3", "0.13.4", "0.13.5", "0.14.0", "0.14.1", "0.14.2", "0.14.3"]
    beside: "torch"
    made_for: "<2.4"
    numpy: "<2"
    builds: [{from: source}]
    unconfirmed: [beside]
    source: [deepspeed-pypi]
  "0.14.4":
    alike: ["0.14.5", "0.15.0", "0.15.1", "0.15.2", "0.15.3", "0.15.4"]
    beside: "torch"
    made_for: "<2.6"
    builds: [{from: source}]
    unconfirmed: [beside]
    source: [deepspeed-pypi]
  "0.16.0":
    alike: ["0.16.1", "0.16.2", "0.16.3", "0.16.4", "0.16.5", "0.16.6", "0.16.7", "0.16.8", "0.16.9", "0.17.0", "0.17.1", "0.17.2", "0.17.3", "0.17.4"]
    beside: "torch"
    made_for: "<2.9"
    builds: [{from: source}]
    unconfirmed: [beside]
    source: [deepspeed-pypi]
  "0.17.5":
    alike: ["0.17.6", "0.18.0", "0.18.1", "0.18.2", "0.18.3", "0.18.4", "0.18.5", "0.18.6", "0.18.7", "0.18.8", "0.18.9"]
    beside: "torch"
    made_for: "<2.12"
    builds: [{from: source}]
    unconfirmed: [beside]
    source: [deepspeed-pypi]
  "0.19.0":
    alike: ["0.19.1", "0.19.2", "0.19.3", "0.19.4", "0.19.5", "0.19.6", "0.19.7", "0.19.8", "0.19.9", "0.20.2", "0.20.3", "0.20.4"]
    beside: "torch"
    made_for: ">=2"
    builds: [{from: source}]
    unconfirmed: [beside]
    source: [deepspeed-pypi]
