---
# NVIDIA's container toolkit. One flat repository serves every Debian and Ubuntu. Its key is under `keys`.
sources:
  toolkit-guide: "NVIDIA/cloud-native-docs container-toolkit/install-guide.md, cdi-support.md and release-notes.md"
  toolkit-index: "NVIDIA/libnvidia-container, branch gh-pages: stable/deb/amd64/Packages, and the signature of InRelease"

keys:
  libnvidia-container: {fingerprint: C95B321B61E88C1809C4F759DDCAE044F796ECB0, source: [toolkit-index]}

container_toolkit:
  stable:
    url: https://nvidia.github.io/libnvidia-container/stable/deb
    key_url: https://nvidia.github.io/libnvidia-container/gpgkey
    key: libnvidia-container
    # The first has nvidia-ctk. Its version stands for the toolkit's.
    packages: [nvidia-container-toolkit-base, nvidia-container-toolkit, libnvidia-container-tools, libnvidia-container1]
    glibc: "2.27"
    releases: ["1.14.0", "1.14.1", "1.14.2", "1.14.3", "1.14.4", "1.14.5", "1.14.6", "1.15.0", "1.16.0", "1.16.1", "1.16.2",
      "1.17.0", "1.17.1", "1.17.2", "1.17.3", "1.17.4", "1.17.5", "1.17.6", "1.17.7", "1.17.8", "1.17.9",
      "1.18.0", "1.18.1", "1.18.2", "1.19.0", "1.19.1", "1.20.0", "1.20.1", "1.20.2"]
    reloads_systemd_from: "1.18.0"
    source: [toolkit-guide, toolkit-index]
