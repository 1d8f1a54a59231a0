"""What the probe reports of a host's GPUs and of the driver that runs them."""

from __future__ import annotations

from typing import NotRequired, TypedDict


class PciGpu(TypedDict):
    address: str
    id: str
    driver: str  # the kernel driver that it is bound to; empty if none


class LoadedModule(TypedDict):
    version: str | None
    kind: str | None


class SmiGpu(TypedDict):
    name: str
    id: str
    driver: str
    capability: str  # empty before driver 510
    uuid: NotRequired[str]
    memory: NotRequired[int]  # MiB
    mig: NotRequired[list[str]]  # only in MIG mode: the UUIDs of its instances


class Smi(TypedDict):
    gpus: list[SmiGpu]
    error: str | None


class GpuAccess(TypedDict):
    """What decides which of a host's GPUs this user's programs get."""

    container: bool
    job: str | None  # the scheduler, if this runs in one of its jobs
    usable_nodes: int  # how many of /dev/nvidia0, /dev/nvidia1 and so on this user may open
    denied_nodes: int
    visible_devices: str | None  # CUDA_VISIBLE_DEVICES
    cuda_uuids: list[str] | None  # what CUDA makes of that variable, where the GPUs differ


class NvLinks(TypedDict):
    up: int
    down: list[int]  # their numbers; a driver may name none if all are down
    recoveries: int  # how often a link had to be trained anew


class GpuState(TypedDict):
    """One GPU's condition. None stands for what the GPU or its driver does not tell."""

    index: int  # nvidia-smi's
    uuid: str
    name: str
    address: str  # on the PCI bus
    temperature: int | None
    utilization: int | None  # per cent
    memory_used: int | None  # MiB
    display: bool  # it drives one
    jobs: list[str]  # the ids of the processes that compute on it
    throttle: int | None  # NVML's mask of the reasons for lowered clocks
    pcie_generation: int | None
    pcie_generation_max: int | None
    pcie_width: int | None
    pcie_width_max: int | None
    slot_width: int | None  # the lanes of the port above it
    ecc_corrected: int | None  # since the driver was loaded, as is the next
    ecc_uncorrected: int | None
    retired_pages: int | None  # before Ampere
    remapped_rows: int | None  # from Ampere on
    repair_pending: bool  # a page or a row waits for a reset
    remap_failed: bool
    nvlinks: NvLinks | None
    fabric_state: str | None
    fabric_status: str | None
    complaints: list[str]  # what nvidia-smi prints in place of values, such as "GPU requires reset"


class GpuStates(TypedDict):
    gpus: list[GpuState]
    error: str | None


class Xid(TypedDict):
    """The errors of one number that the driver has logged for one GPU."""

    address: str
    code: int
    count: int
    line: str  # the last
