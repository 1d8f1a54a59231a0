"""What the doctor reads of a host, beyond the probe's facts. module_utils/facts/doctor.py gathers it."""

from __future__ import annotations

from typing import TypedDict

from .diagnosis import Identity
from .facts import Facts
from .gpu_facts import GpuStates, Xid


class ModuleFile(TypedDict):
    path: str
    version: str | None  # None, as are the next two, where modinfo cannot read it
    kind: str | None
    signer: str | None


class KernelDetails(TypedDict):
    bootable: bool
    headers: bool
    module: ModuleFile | None


class DkmsSource(TypedDict):
    name: str
    version: str
    failed_on: str  # the kernel for which the last build failed; empty if it did not
    error: str


class DriverLibrary(TypedDict):
    path: str
    version: str | None


class FabricManager(TypedDict):
    switches: int
    installed: bool
    version: str | None
    running: bool


class DriverDetails(TypedDict):
    kernels: dict[str, KernelDetails]
    dkms: list[DkmsSource]
    libraries: dict[str, DriverLibrary]
    secure_boot: bool
    untrusted_keys: list[str]  # DKMS's certificates that are not enrolled
    blacklisted_in: list[str]
    fabric: FabricManager
    reboot_for: list[str] | None  # the packages that ask for a reboot; None if none is asked for
    kernel_log: str | None  # None where it may not be read
    xids: list[Xid]  # its Xid errors, which it leaves out
    device_nodes: dict[str, bool]  # whether this user may open each


class AptEntry(TypedDict):
    file: str
    lines: list[int]  # the first and the last
    uri: str
    suite: str
    components: list[str]
    signed_by: str
    trusted: bool
    keys: list[str] | None  # the ids that apt accepts; None if unreadable, and for all but NVIDIA's repositories


class AptState(TypedDict):
    entries: list[AptEntry]
    complaints: list[str]
    unfinished: dict[str, str]  # dpkg's state of each package that it left half way
    lock: str | None  # who holds it


class Toolkit(TypedDict):
    path: str
    version: str
    nvcc: bool


class ToolkitVariable(TypedDict):
    name: str  # CUDA_HOME or CUDA_PATH
    value: str
    exists: bool


class Toolkits(TypedDict):
    all: list[Toolkit]
    in_use: Toolkit | None
    gcc: str | None  # the version that the toolkit in use calls, where that is the gcc on PATH
    variable: ToolkitVariable | None


class ModuleQuestion(TypedDict):
    name: str  # as it is imported; torch.amp:GradScaler stands for a module's member
    libraries: list[str]  # glob patterns of its native libraries, below site-packages
    always: bool  # it is tried even if its package is not there


class PythonQuestions(TypedDict):
    python: str  # a program or an environment's folder; empty for the first on PATH
    inspector: str  # the source of the program that runs inside that Python
    modules: list[ModuleQuestion]  # those to import


class InstalledPackage(TypedDict):
    version: str
    lost: list[str]  # CUDA libraries that it installed and that are gone


class InstalledWheel(InstalledPackage):
    requires: list[str]
    installer: str
    origin: str  # its address, with -e before an editable one's; empty if it came from an index
    modules: list[str]  # the outermost ones
    lost_code: list[str]  # a few of its modules' files that are gone


class CondaPackage(InstalledPackage):
    url: str
    holds: list[str]  # the Python distributions in it


class ModuleTrial(TypedDict):
    ok: bool  # it was imported, and computed
    imported: bool
    output: str
    archs: list[str]  # the GPU code that it says it has, such as sm_75
    loaded: list[str]  # the paths of the CUDA libraries that it loaded
    cuda: str | None  # what its version.py says: a release, "" for a CPU build, or None
    unresolved: list[str]  # CUDA libraries that it links to and that the loader cannot find


class ShadowedLibrary(TypedDict):
    name: str
    folder: str  # the entry of LD_LIBRARY_PATH that offers another copy
    theirs: str
    ours: str


class PythonEnvironment(TypedDict):
    path: str
    version: str
    prefix: str
    folders: list[str]  # sys.path
    is_the_systems: bool  # only the distribution's package manager may change it
    conda_program: str | None  # None unless it is a conda environment
    stack_name: str | None  # None, as is the next, unless it is a stack of dlstack's
    stack_command: str | None  # the command that built it
    wheels: dict[str, InstalledWheel]
    conda: dict[str, CondaPackage]
    modules: dict[str, ModuleTrial]
    shadowed: list[ShadowedLibrary]


class OfferedDriver(DriverLibrary):
    folder: str


class LibraryPath(TypedDict):
    folders: list[str]
    driver: OfferedDriver | None  # the first libcuda.so.1 in them
    offers: list[str]  # the CUDA libraries in them, and in the loader's cache
    set_in: list[str]  # the shell's start-up files that set it


class HostDetails(TypedDict):
    facts: Facts  # always with `system`
    driver: DriverDetails
    states: GpuStates
    apt: AptState | None
    toolkits: Toolkits
    python: PythonEnvironment | None
    python_error: str | None  # why the Python that was asked for cannot be examined
    library_path: LibraryPath
    visible_devices: str | None
    free_bytes: dict[str, int]
    shared_memory: int | None  # the size of /dev/shm
    was_suspended: bool  # since it booted
    identity: Identity
