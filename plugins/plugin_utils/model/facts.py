"""What the probe and the preflight's survey report of a host. module_utils/facts/ writes it."""

from __future__ import annotations

from typing import NotRequired, TypedDict

from .container_facts import ContainerFacts
from .gpu_facts import GpuAccess, LoadedModule, PciGpu, Smi
from .layer import Layer
from .stack import StackRecord


class OsRelease(TypedDict):
    id: str  # such as debian12
    name: str


class BuiltModule(TypedDict):
    driver: str | None  # the version of the NVIDIA module that is built for a kernel
    kind: str | None  # open or proprietary


class Kernel(BuiltModule):
    headers: bool


class KernelBuild(TypedDict):
    version: str | None  # the stable release, such as 6.1.178 for Debian's 6.1.0-52-amd64
    compiler: str | None  # such as gcc-12; None for plain gcc


class SwapFile(TypedDict):
    size: int  # MiB
    active: bool
    private: bool
    in_fstab: bool


class LedgerState(TypedDict):
    layer: Layer | None  # the planned layer that was last applied in full
    intact: bool  # whether all that it made is still as it was
    versions: list[str]  # those that it holds side by side; none if that cannot be told
    adopted: NotRequired[bool]  # it only looks after what somebody else installed


class DriverUpkeep(TypedDict, total=False):
    dkms: bool  # the driver is registered with DKMS
    desktop: bool  # its OpenGL libraries are there
    has_persistence_daemon: bool
    persistence: bool  # a boot starts that daemon, in persistence mode
    awaits_enrolment: bool  # of the key that signs it
    awaits_reload: bool  # with other parameters


class SystemFacts(TypedDict):
    container: bool
    apt: bool
    kernels: dict[str, Kernel]
    kernel_builds: dict[str, KernelBuild]
    runfile_driver: bool
    nvswitch: bool  # on the PCI bus
    nvlink5: bool | None  # switches behind a ConnectX bridge; None where only root can tell
    secure_boot: bool
    memory: int | None  # MiB
    swaps: dict[str, SwapFile]
    packages: dict[str, str]
    on_hold: list[str]  # the packages that apt-mark holds
    upkeep: DriverUpkeep
    toolkits: dict[str, str]
    default_toolkit: str | None
    ledgers: dict[str, LedgerState]
    services: list[str]
    containers: ContainerFacts


class NotebookFacts(TypedDict):
    executable: str
    prefix: str
    python: str
    packages: dict[str, str]
    cuda: str | None


class Facts(TypedDict):
    platform: str
    kernel: str
    glibc: str | None
    os: OsRelease
    colab: bool
    pci: list[PciGpu]
    module: LoadedModule
    smi: Smi | None  # None where there is no nvidia-smi
    gpu_access: NotRequired[GpuAccess]
    c_compiler: NotRequired[bool]
    home: str
    stacks: dict[str, StackRecord | None]  # None where the record is lost
    lost_kernels: list[str]  # the names of the stacks whose Jupyter kernel entry is gone or damaged
    with_kernels: list[str]  # the paths of the stacks that have a Jupyter kernel
    system: NotRequired[SystemFacts]  # only where the request concerns system layers
    notebook: NotRequired[NotebookFacts | None]  # only under a notebook's profile
    nvidia_answers: NotRequired[bool]  # False to plan without NVIDIA's site


class KnownGpuUsers(TypedDict):
    """catalog/gpu_users.yml describes these."""

    services: list[str]
    daemons: list[str]
    display_servers: list[str]


class GpuUsers(TypedDict):
    jobs: list[str]  # processes that will end, and must not lose the driver
    residents: list[str]  # processes that stay until the next boot, such as a display server
    services: list[str]  # systemd services that can be stopped and started again


class SurveyQuestions(TypedDict, total=False):
    disk: list[str]  # paths whose free space is wanted
    urls: list[str]  # addresses that must answer
    gpu_users: KnownGpuUsers | None  # by which to sort the processes that use a GPU
    swap: str | None  # where a swap file is to lie
    signing: bool  # whether to look at the key that DKMS signs with
    headers: str | None  # a package that apt must offer
    nvlink5: bool  # whether to look for the bridge of an NVLink 5 board


class DiskSpace(TypedDict):
    mount: str
    free: int  # MiB


class SwapPlace(TypedDict):
    file: str  # what lies there: absent, swap or other
    file_system: str


class SigningKey(TypedDict):
    enrolled: bool
    has_shim: bool  # the boot loader that enrols keys


class SurveyAnswers(TypedDict):
    root: bool
    disk: dict[str, DiskSpace]
    silent: dict[str, str]  # each address that does not answer, with the reason
    gpu_users: NotRequired[GpuUsers]
    swap: NotRequired[SwapPlace]
    signing: NotRequired[SigningKey]
    headers: NotRequired[bool | None]  # None where apt's sources cannot be read
    nvlink5: NotRequired[bool | None]
