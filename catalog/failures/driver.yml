---
# Faults of the GPU itself, and of the driver's libraries and services.
causes:
  no-gpu:
    depth: 30
    summary: This machine shows no NVIDIA GPU, and no driver can change that. On Colab, pick one under Runtime > Change runtime type; in a cloud, attach one to the VM. Otherwise use a CPU stack.
    by_hand: true
    fixes: ["when on_a_host: dlstack run --gpu none {framework}", "when on_a_host: dlstack run --gpu none torch", "lspci -d 10de:; nvidia-smi -L"]
    messages:
      - WSL environment detected but no adapters were found

  gpu-hardware-fault:
    depth: 39
    summary: The GPU stopped answering or reports damaged memory. Power the machine off and on; if it comes back, check power and cooling, or ask the provider for another.
    fixes: ["sudo nvidia-bug-report.sh"]
    messages:
      - fallen off the bus
      - GPU is lost
      - uncorrectable <ECC|NVLink> error
      - "Xid (PCI:*): {fault-xid},"
      - does not have the necessary power cables connected
      - <cudaErrorECCUncorrectable|CUDA_ERROR_ECC_UNCORRECTABLE>
      - GPU requires reset
      - Timeout waiting for RPC from GSP
      - <cudaErrorNvlinkUncorrectable|Corrupted infoROM|infoROM is corrupted|Insufficient External Power>
      - Can't find an IRQ for your NVIDIA card

  driver-library-mismatch:
    depth: 40
    summary: The loaded kernel module and the driver's libraries have different versions, as after an upgrade with no reboot. If a reboot does not end it, two drivers are installed.
    fixes: ["when two_drivers: {install_driver}", "sudo reboot"]
    messages:
      - Driver/library version mismatch
      - <NVML_ERROR_LIB_RM_VERSION_MISMATCH|NVMLError_LibRmVersionMismatch>
      - RM has detected an NVML/RM version mismatch
      - "API mismatch: the <client|NVIDIA kernel module>"
      - "kernel version # does not match DSO version"
      - "Version mismatch, kernel * user *"
      - <driver library version mismatch|driver/library mismatch|Driver and library version mismatch>
      - but this kernel module has the version
      - Please make sure that this kernel module and all NVIDIA driver components have the same version
      - <NVML|nvml>* ~ library version mismatch
      - "NVML library version: #"
      - nvml<Init|Init_v2|> ~ <error|err|code|failed><:| |=>18%
      - "NVIDIA kernel module has version #, but this NVIDIA driver component has version"
      - "NVRM: API mismatch"
      - Mismatching NVIDIA kernel module loaded
      - "NVIDIA driver that is being installed (version #) does not match"

  driver-library-missing:
    depth: 43
    summary: The kernel module is loaded, but the driver's CUDA library is not installed. Debian packages it apart, as libcuda1.
    fixes: ["sudo apt-get install -y {libcuda_package}", "{install_driver}", dlstack run --system driver]
    messages:
      - NVIDIA-SMI couldn't find libnvidia-ml.so

  driver-library-not-on-path:
    depth: 43
    summary: The driver's libcuda lies in a folder where the linker or the loader does not look, as on GKE, Colab and WSL2.
    fixes: ["export LD_LIBRARY_PATH={driver_folders}${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"]

  uvm-stale-after-suspend:
    depth: 43
    summary: After a suspend, nvidia-smi works and CUDA does not, until nvidia_uvm is loaded anew. End every program that uses the GPU first.
    fixes:
      - |-
        sudo modprobe -r nvidia_uvm
        sudo modprobe nvidia_uvm

  fabric-manager-restarted:
    depth: 44
    summary: Fabric Manager was restarted without a reset of the GPUs, which leaves NVLink SHARP unusable. Until the reboot, NCCL_NVLS_ENABLE=0 does without it.
    fixes: [sudo reboot]

  fabric-manager-mismatch:
    depth: 43
    summary: Fabric Manager must have exactly the driver's version.
    details: ["The driver is {driver}."]
    fixes:
      - |-
        sudo apt-get install -y --allow-downgrades {fabric_manager}
        sudo systemctl enable nvidia-fabricmanager
        sudo systemctl restart nvidia-fabricmanager
      - |-
        v=$(cat /sys/module/nvidia/version)
        { sudo apt-get install -y --allow-downgrades "nvidia-fabricmanager-${v%%.*}=$v-*" || sudo apt-get install -y --allow-downgrades "nvidia-fabricmanager=$v-*"; }
        sudo systemctl enable nvidia-fabricmanager
        sudo systemctl restart nvidia-fabricmanager
    messages:
      - "driver interface version # <don't|doesn't|does not> match"
      - Please update with <the |>matching NVIDIA driver package
      - "nvidia-nvswitch: Version mismatch"
      - "<nvidia-fabricmanager|cuda-drivers-fabricmanager>* : Depends:"
      - <fabric manager|fabricmanager> version ... <does not match|doesn't match|mismatch> ... driver
      - Version '*' for 'nvidia-fabric*' was not found
      - <fabric manager|fabricmanager|nv-fabricmanager> ~ <incompatible with|not compatible with> ~ driver
      - failed to <initialize|open> ~ NVSwitch ~ driver ~ version
      - Unable to locate package <nvidia-fabricmanager|cuda-drivers-fabricmanager>-#

  fabric-manager-missing:
    depth: 44
    summary: On an NVSwitch board CUDA starts only once Fabric Manager runs, at exactly the driver's version.
    fixes:
      - sudo systemctl enable --now {installed_service}
      - |-
        sudo apt-get install -y {fabric_manager}
        sudo systemctl enable --now nvidia-fabricmanager
      - |-
        v=$(cat /sys/module/nvidia/version)
        { sudo apt-get install -y "nvidia-fabricmanager-${v%%.*}=$v-*" || sudo apt-get install -y "nvidia-fabricmanager=$v-*"; }
        sudo systemctl enable --now nvidia-fabricmanager
    messages:
      - system not yet initialized
      - <cudaErrorSystemNotReady|CUDA_ERROR_SYSTEM_NOT_READY>
      - "{cuda-code} 802%"
      - Unit nvidia-fabricmanager.service <not found|could not be found>
      - "Error 802:"
      - <fabric manager|fabricmanager|nvidia-fabricmanager.service> <is not running|not running|is not installed|not installed>
      - (802 vs. 0)
      - "nvidia-fabricmanager.service ... ... Active: inactive"
      - "Fabric State : In Progress"
      - <[802] Call to cuInit|error=802 :|code=802(|(error 802)>
      - <UNKNOWN_CUDA_ERROR|UNKNOWN ERROR|unrecognized error code> (802)
      - "Failed to <start|enable|restart> nvidia-fabricmanager.service: Unit"
      - "nv-fabricmanager: <command |>not found"

  container-lacks-gpu:
    depth: 45
    summary: The container was not given the GPU. Start it with --gpus all; for that, the machine outside needs NVIDIA's container toolkit, which this fix sets up there.
    fixes: ["{install_container_toolkit}"]
    messages:
      - could not select device driver ... <[[gpu|[[compute>
      - <unknown or invalid runtime name:|Unknown runtime specified> nvidia
      - failed to discover GPU vendor from CDI
      - "Command not found: nvidia-container-cli"
      - "exec: 'nvidia-container-*': executable file not found"
      - no runtime for 'nvidia' is configured
      - Use the NVIDIA Container Toolkit to start this container with GPU support
      - "/nvidia-container-*: <no such file or directory|not found>"
      - could not select device driver 'nvidia'
      - this container was given none of its host's GPUs

  gpu-permission-denied:
    depth: 46
    summary: The GPU's device files belong to a group that this user is not in. Log in again after the fix.
    fixes: ['sudo usermod -aG "$(stat -c %G /dev/nvidiactl)" "$USER"']
    messages:
      - "Failed to initialize NVML: Insufficient Permissions"
      - "could not open the device file /dev/nvidia* (Permission denied"
      - this user may open none of the GPUs' device files

  gpu-hidden:
    depth: 46
    summary: CUDA_VISIBLE_DEVICES hides every GPU from programs.
    fixes: ["unset CUDA_VISIBLE_DEVICES"]
    messages:
      - CUDA_VISIBLE_DEVICES is ~ and the check must run on a GPU

  job-lacks-gpu:
    depth: 46
    summary: The scheduler gave this job no GPU, so the driver shows none. Ask for one when you submit the job; this is how under Slurm.
    fixes: ["srun --gres=gpu:1 --pty bash"]
    messages:
      - this * job was given no GPU

  driver-too-old:
    depth: 47
    summary: The driver is older than the program's CUDA, or the GPU, needs. Take a build that the driver does run, or upgrade the driver.
    details: ["The driver runs CUDA up to {driver_cuda}."]
    fixes:
      - refit cuda<={driver_cuda}
      - "when driver: refit"
      - dlstack run {framework} cuda<={driver_cuda}
      - "when driver: dlstack run {framework}"
      - "{upgrade_driver}"
      - "unless on_a_host: dlstack run --system driver"
    messages:
      - NVIDIA driver on your system is too old
      - "requirement error: unsatisfied condition: <cuda|brand|driver>"
      - the provided PTX was compiled with an unsupported toolchain
      - <CUDA_ERROR_UNSUPPORTED_PTX_VERSION|cudaErrorUnsupportedPtxVersion|cudaErrorCallRequiresNewerDriver>
      - API call is not supported in the installed CUDA driver
      - "Unsupported .version #; current version is"
      - "libcuda.so*: undefined symbol: cu"
      - "undefined symbol: <cuTensorMapEncode|cuLaunchKernelEx|cuGetProcAddress|cuGreenCtx|cuLibrary>"
      - "requires NVIDIA Driver release # or later"
      - Minimum required driver version
      - <NVIDIA|CUDA|GPU|graphics> driver <version |><is |>too old
      - Please update your <GPU |NVIDIA |>driver <by downloading|to a newer>
      - <requires|needs> <NVIDIA |CUDA |>driver version <>=|at least>
      - Driver does not support the required nvenc API version
      - Installed CUDA driver is older than
      - <Insufficient driver version|Error 222:>
      - "{cuda-code} <36|222>%"
      - <Driver|driver> <is |>too old <for|to>
      - CUDA driver <version |>~ is <older than|lower than|less than|below> ~ <runtime|required|toolkit|minimum>
      - Your <CUDA|NVIDIA|GPU> driver ~ <does not support|doesn't support|only supports|is outdated|is out of date>
      - driver <only supports|supports up to|supports only> CUDA
      - requires a <newer|more recent> <NVIDIA |CUDA |GPU |>driver
      - This container was built for NVIDIA Driver Release
      - "PTX .version # does not support ~ driver"
      - nothing provides __cuda >=
      - requires __cuda >=#* ~ <missing on the system|conflicts>
      - feature:/linux-64::__cuda==#
      - <function|symbol> cu* not found in libcuda
      - "undefined symbol: nvmlDeviceGet"
      - <NVMLError_FunctionNotFound|Can't find nvmlDeviceGet>
      - Possibly insufficient driver version
