---
# bitsandbytes releases for Linux x86_64. A wheel holds one library for each CUDA series, and loads that of torch's.
# From 0.50 it falls back on the nearest of the same major. Up to 0.41 it imports SciPy without requiring it.
sources:
  bitsandbytes-pypi: "PyPI file list of bitsandbytes; the METADATA and the list of libraries of each release"

companions:
  bitsandbytes:
    framework: torch
    optional: true
    checks: [../../roles/pytorch/files/check_bitsandbytes.py, ../../roles/pytorch/files/compiled.py]
    source: [bitsandbytes-pypi]

bitsandbytes:
  "0.35.0":
    alike: ["0.35.2", "0.35.3", "0.35.4"]
    beside: "torch"
    python: ["3.6", "3.7", "3.8", "3.9", "3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
    wheels: [scipy]
    made_for: "<2.2"
    builds: [{from: pypi, also_serves: [cu110, cu111, cu112, cu113, cu114, cu115, cu116, cu117, cu118, cpu]}]
    source: [bitsandbytes-pypi]
  "0.36.0.post2":
    alike: ["0.37.0", "0.37.1"]
    beside: "torch"
    python: ["3.6", "3.7", "3.8", "3.9", "3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
    wheels: [scipy]
    made_for: "<2.2"
    builds: [{from: pypi, also_serves: [cu110, cu111, cu112, cu113, cu114, cu115, cu116, cu117, cu118, cu120, cpu]}]
    source: [bitsandbytes-pypi]
  "0.37.2":
    alike: ["0.38.0", "0.38.0.post1", "0.38.0.post2", "0.38.1"]
    beside: "torch"
    python: ["3.6", "3.7", "3.8", "3.9", "3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
    wheels: [scipy]
    made_for: "<2.2"
    builds: [{from: pypi, also_serves: [cu110, cu111, cu112, cu113, cu114, cu115, cu116, cu117, cu118, cu120, cu121, cpu]}]
    source: [bitsandbytes-pypi]
  "0.39.0":
    beside: "torch"
    python: ["3.6", "3.7", "3.8", "3.9", "3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
    wheels: [scipy]
    made_for: "<2.2"
    builds: [{from: pypi, also_serves: [cu111, cu112, cu113, cu115, cu116, cu117, cu118, cu120, cu121, cpu]}]
    source: [bitsandbytes-pypi]
  "0.39.1":
    beside: "torch"
    python: ["3.6", "3.7", "3.8", "3.9", "3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
    wheels: [scipy]
    made_for: "<2.2"
    builds: [{from: pypi, also_serves: [cu110, cu111, cu112, cu113, cu114, cu115, cu116, cu117, cu118, cu120, cu121, cpu]}]
    source: [bitsandbytes-pypi]
  "0.40.0":
    alike: ["0.40.0.post1"]
    beside: "torch"
    python: ["3.6", "3.7", "3.8", "3.9", "3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
    wheels: [scipy]
    made_for: "<2.2"
    builds: [{from: pypi, also_serves: [cu110, cu111, cu114, cu115, cu117, cu118, cu120, cu121, cu122, cpu]}]
    source: [bitsandbytes-pypi]
  "0.40.0.post2":
    alike: ["0.40.0.post3", "0.40.0.post4", "0.40.1", "0.40.1.post1"]
    beside: "torch"
    python: ["3.6", "3.7", "3.8", "3.9", "3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
    wheels: [scipy]
    made_for: "<2.2"
    builds: [{from: pypi, also_serves: [cu110, cu111, cu113, cu114, cu115, cu117, cu118, cu120, cu121, cu122, cpu]}]
    source: [bitsandbytes-pypi]
  "0.40.2":
    alike: ["0.41.0", "0.41.1", "0.41.2", "0.41.2.post1", "0.41.2.post2", "0.41.3", "0.41.3.post1", "0.41.3.post2"]
    beside: "torch"
    python: ["3.6", "3.7", "3.8", "3.9", "3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
    wheels: [scipy]
    made_for: "<2.2"
    builds: [{from: pypi, also_serves: [cu110, cu111, cu114, cu115, cu117, cu118, cu120, cu121, cu122, cpu]}]
    source: [bitsandbytes-pypi]
  "0.42.0":
    beside: "torch"
    python: ["3.6", "3.7", "3.8", "3.9", "3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
    made_for: "<2.2"
    builds: [{from: pypi, also_serves: [cu110, cu111, cu114, cu115, cu117, cu118, cu120, cu121, cu122, cu123, cpu]}]
    source: [bitsandbytes-pypi]
  "0.43.0":
    beside: "torch"
    python: ["3.6", "3.7", "3.8", "3.9", "3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
    glibc: "2.24"
    made_for: "<2.6"
    builds: [{from: pypi, also_serves: [cu117, cu118, cu120, cu121, cu122, cu123, cpu]}]
    source: [bitsandbytes-pypi]
  "0.43.1":
    beside: "torch"
    python: ["3.6", "3.7", "3.8", "3.9", "3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
    glibc: "2.24"
    made_for: "<2.6"
    builds: [{from: pypi, also_serves: [cu117, cu118, cu120, cu121, cu122, cu123, cu124, cpu]}]
    source: [bitsandbytes-pypi]
  "0.43.2":
    alike: ["0.43.3", "0.44.0", "0.44.1"]
    beside: "torch"
    python: ["3.6", "3.7", "3.8", "3.9", "3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
    glibc: "2.24"
    made_for: "<2.6"
    builds: [{from: pypi, also_serves: [cu117, cu118, cu120, cu121, cu122, cu123, cu124, cu125, cpu]}]
    source: [bitsandbytes-pypi]
  "0.45.0":
    beside: "torch"
    python: ["3.6", "3.7", "3.8", "3.9", "3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
    glibc: "2.24"
    made_for: "<2.6"
    builds: [{from: pypi, also_serves: [cu117, cu118, cu120, cu121, cu122, cu123, cu124, cu125, cu126, cpu]}]
    source: [bitsandbytes-pypi]
  "0.45.1":
    beside: "torch>=2.0"
    python: ["3.8", "3.9", "3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
    glibc: "2.24"
    builds: [{from: pypi, also_serves: [cu117, cu118, cu120, cu121, cu122, cu123, cu124, cu125, cu126, cpu]}]
    source: [bitsandbytes-pypi]
  "0.45.2":
    beside: "torch<3,>=2.0"
    python: ["3.8", "3.9", "3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
    glibc: "2.24"
    builds: [{from: pypi, also_serves: [cu117, cu118, cu120, cu121, cu122, cu123, cu124, cu125, cu126, cpu]}]
    source: [bitsandbytes-pypi]
  "0.45.3":
    alike: ["0.45.4", "0.45.5"]
    beside: "torch<3,>=2.0"
    python: ["3.8", "3.9", "3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
    glibc: "2.24"
    builds: [{from: pypi, also_serves: [cu117, cu118, cu120, cu121, cu122, cu123, cu124, cu125, cu126, cu128, cpu]}]
    source: [bitsandbytes-pypi]
  "0.46.0":
    beside: "torch<3,>=2.2"
    python: ["3.9", "3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
    glibc: "2.24"
    builds: [{from: pypi, also_serves: [cu118, cu120, cu121, cu122, cu123, cu124, cu125, cu126, cu128, cpu]}]
    source: [bitsandbytes-pypi]
  "0.46.1":
    alike: ["0.47.0"]
    beside: "torch<3,>=2.2"
    python: ["3.9", "3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
    glibc: "2.24"
    builds: [{from: pypi, also_serves: [cu118, cu120, cu121, cu122, cu123, cu124, cu125, cu126, cu128, cu129, cpu]}]
    source: [bitsandbytes-pypi]
  "0.48.0":
    alike: ["0.48.1", "0.48.2"]
    beside: "torch<3,>=2.3"
    python: ["3.9", "3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
    glibc: "2.24"
    builds: [{from: pypi, also_serves: [cu118, cu120, cu121, cu122, cu123, cu124, cu125, cu126, cu128, cu129, cu130, cpu]}]
    source: [bitsandbytes-pypi]
  "0.49.0":
    alike: ["0.49.1", "0.49.2"]
    beside: "torch<3,>=2.3"
    python: ["3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
    glibc: "2.24"
    builds: [{from: pypi, also_serves: [cu118, cu120, cu121, cu122, cu123, cu124, cu125, cu126, cu128, cu129, cu130, cpu]}]
    source: [bitsandbytes-pypi]
  "0.50.0":
    alike: ["0.50.1", "0.50.2"]
    beside: "torch<3,>=2.4"
    python: ["3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
    glibc: "2.24"
    builds: [{from: pypi, also_serves: [cu118, "cu12*", "cu13*", cpu]}]
    source: [bitsandbytes-pypi]
  "0.51.0":
    beside: "torch<3,>=2.6"
    python: ["3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
    glibc: "2.24"
    builds: [{from: pypi, also_serves: [cu118, "cu12*", "cu13*", cpu]}]
    source: [bitsandbytes-pypi]
