---
# NVIDIA's container toolkit, and WSL2. Sources: the toolkit's code, release notes and troubleshooting page; NVIDIA's guide to CUDA on WSL.
causes:
  container-toolkit-bug:
    depth: 45
    summary: NVIDIA's container toolkit is installed, and this release of it, or its configuration, is at fault.
    fixes: ["{upgrade_container_toolkit}"]

signatures:
  - {causes: &toolkit [container-toolkit-bug], says: 1.17.0 and 1.17.1 misread that variable. 1.16.2 and 1.17.2 do not., messages: [error parsing IMEX info]}
  - {causes: *toolkit, says: 1.17.4 mends it., messages: ["failed to check if link exists: unexpected link target", "failed to create symlink: failed to remove existing file"]}
  - {causes: *toolkit, says: It came with 1.17.7. 1.17.8 mends it., messages: ["failed to add device rules: open *devices.allow: permission denied"]}
  - {causes: *toolkit, says: Releases before 1.8.1 do not know cgroup v2., messages: [cgroup subsystem devices not found]}
  - {causes: *toolkit, messages: ["nvidia-container-cli: ldcache error", failed to locate NVIDIA Container Runtime Hook]}
  - causes: [container-toolkit-bug, library-shadowed]
    messages: ["<Error 500|CUDA_ERROR_NOT_FOUND>: named symbol not found"]
    with: [cuInit, cudaGetDeviceCount, "Error 500"]
    says: On WSL2, a Windows driver from 555 on needs the toolkit 1.14.4, or Docker Desktop 4.31.
    check: nvidia-ctk --version
  - causes: *toolkit
    messages: ["crun: <cannot stat|error stat'ing file> *<libEGL_nvidia|libnvidia|libcuda|libGLX_nvidia>", "failed to stat CDI host device", "error running createContainer hook ... nvidia-cdi-hook"]
    says: The CDI specification is from before the driver changed.
    fixes: ["{container_toolkit_layer}", "{write_cdi_specification}"]
  - causes: *toolkit
    messages: [unknown field "additionalGids"]
    says: From 1.19.1 it writes a CDI specification that only podman 5.1 and Docker 26.1 read.
    fixes: ["{container_toolkit_layer}", "{write_cdi_specification} --feature-flag no-additional-gids-for-device-nodes"]
  - causes: [container-lacks-gpu, container-toolkit-bug]
    messages: [unresolvable CDI devices *nvidia.com]
    says: There is no CDI specification, or none that this runtime can read.
    fixes:
      - "{container_toolkit_layer}"
      - |-
        {container_toolkit_rpms}
        {write_cdi_specification}
    check: nvidia-ctk cdi list
  - causes: [apt-release-eol]
    messages: ["nvidia.github.io/* Release' does not have a Release file", "Err:# https://nvidia.github.io/* Release ... 404"]
    says: The container toolkit now has one repository for all releases.
    fixes:
      - |-
        {edit_sources} 's,^deb.*nvidia.github.io,# &,' {} +
        {install_container_toolkit}
  - causes: [system-too-old]
    messages: ["not found (required by /.singularity.d/libs/"]
    says: It is the host's own library, which --nv binds into an older image.
    fixes: ["# Build the image on a base as new as the host, or take that library out of Apptainer's nvliblist.conf."]
  - causes: *toolkit
    messages: ["bpf_prog_query(BPF_CGROUP_DEVICE) failed", unable to find any existing device filters attached to, "devices.allow: operation not permitted"]
    says: Without root, it cannot manage cgroups.
    fixes: ["sudo nvidia-ctk config --in-place --set nvidia-container-cli.no-cgroups=true"]
  - causes: *toolkit
    messages: ["nvidia-container-cli.ldconfig value * is not host-relative"]
    fixes: ["sudo nvidia-ctk config --in-place --set nvidia-container-cli.ldconfig=@/sbin/ldconfig"]
  - causes: *toolkit
    messages: [invoking the NVIDIA Container Runtime Hook directly]
    fixes: ["# Start the container with --runtime=nvidia in place of --gpus."]
  - causes: *toolkit
    messages: ["mount error: file creation failed: *<libnvidia|libcuda>* file exists"]
    says: The image holds driver files of its own, where WSL2 mounts the host's.
    fixes: ["# Add to the image: RUN rm -f /usr/lib/{machine}-linux-gnu/libnvidia-*.so* /usr/lib/{machine}-linux-gnu/libcuda.so*"]
  - causes: [container-toolkit-bug, driver-library-mismatch]
    messages: ["nvidia-persistenced/socket: no such file or directory"]
    fixes: ["sudo systemctl restart nvidia-persistenced || sudo reboot"]
    check: nvidia-smi -L
  - causes: [container-toolkit-bug, container-lacks-gpu, gpu-hardware-fault, driver-library-mismatch]
    messages: ["Failed to initialize NVML: Unknown Error", "Error: nvml: Unknown Error"]
    says: A container loses its GPUs when systemd reloads, or has none under no-cgroups = true. Start it again after the fix.
    fixes:
      - |-
        sudo nvidia-ctk config --in-place --set nvidia-container-cli.no-cgroups=false
        sudo nvidia-ctk system create-dev-char-symlinks --create-all
        sudo systemctl restart docker
    check: nvidia-smi -L  # outside the container
  - causes: [container-lacks-gpu, driver-library-missing, driver-not-loaded, container-toolkit-bug]
    messages: ["nvidia-container-cli: initialization error: load library failed: libnvidia-ml"]
    says: Docker Desktop for Linux, and Docker from a snap, do not see the host's driver. Docker Engine does.
    fixes: ["sudo apt-get install -y --reinstall docker-ce nvidia-container-toolkit && docker context use default"]
    instead_of: [driver-not-loaded]
    check: nvidia-smi -L; docker context ls; snap list docker

  - causes: [container-lacks-gpu, driver-too-old, container-toolkit-bug, library-shadowed, gpu-permission-denied]
    messages: ["Failed to initialize NVML: <GPU access blocked|N/A>", failed to initialize dxcore, no driver store paths found]
    says: Under WSL2 the driver is that of Windows. No Linux driver may be installed inside.
    fixes: ["# In Windows: install NVIDIA's latest driver, then run wsl --update and wsl --shutdown."]
    check: /usr/lib/wsl/lib/nvidia-smi
  - causes: [driver-library-missing]
    messages: ["/libcuda.so.1 is empty, not checked"]
    says: The empty files are left from an image that was saved while the driver was mounted.
    fixes: ["sudo find /usr/lib/{machine}-linux-gnu -maxdepth 1 -empty \\( -name 'libcuda*' -o -name 'libnvidia*' \\) -delete && sudo ldconfig"]
  - causes: *toolkit
    messages: ["stat nvidia.com/gpu=*: no such file"]
    fixes: ["# This podman does not know CDI's names for devices. Install 4.1 or later."]
  - causes: [container-lacks-gpu]
    messages: ["RuntimeHandler 'nvidia' not supported", "RuntimeClass 'nvidia' not found"]
    fixes: ["{container_toolkit_layer}", "sudo nvidia-ctk runtime configure --runtime=containerd && sudo systemctl restart containerd"]
  - causes: [container-toolkit-bug, driver-library-missing]
    messages: ["nvidia-container-cli: detection error: open failed: *libnvidia"]
    says: The loader's cache lists a library that is gone.
    fixes: [sudo ldconfig]
    check: ldconfig -p | grep libnvidia
