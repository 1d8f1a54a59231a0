"""A driver's two libraries, for any set of GPUs. The names, PCI ids and memory sizes are NVIDIA's."""

import subprocess
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

SOURCES = Path(__file__).parent
EXCLUSIVE, PROHIBITED = 3, 2
DRIVER_NOT_LOADED, VERSION_MISMATCH = 9, 18
LACKING = -1
# From nvml.h.
IDLE, POWER_CAP, HW_SLOWDOWN, SW_THERMAL, HW_THERMAL, POWER_BRAKE = 0x1, 0x4, 0x8, 0x20, 0x40, 0x80
FABRIC_IN_PROGRESS, FABRIC_COMPLETED = 2, 3


@dataclass(frozen=True)
class State:
    """What NVML tells of a GPU's condition. By default it is sound and idle, with no more features than a GeForce."""

    temperature: int = 34
    utilization: int = 0
    job: int = 0  # the id of a process that computes on it
    throttle: int = IDLE
    generation: int = 1
    width: int = 16
    ecc_corrected: int = LACKING
    ecc_uncorrected: int = 0
    retired_pages: int = LACKING
    retirement_pending: int = 0
    remapped_rows: int = LACKING
    remap_pending: int = 0
    remap_failed: int = 0
    nvlinks: int = 0
    nvlinks_down: int = 0  # a bit for each
    nvlink_recoveries: int = 0
    fabric_state: int = 0
    fabric_status: int = 0
    needs_reset: int = 0
    hangs: int = 0


@dataclass(frozen=True)
class Gpu:
    name: str
    id: str
    capability: str
    memory: int  # MiB
    free: int | None = None
    mode: int = 0
    mig_instances: int | None = None  # None: MIG mode is off
    lost: bool = False
    miscalculates: bool = False
    state: State = field(default_factory=State)

    def having(self, **state):
        return replace(self, state=replace(self.state, **state))


A100 = Gpu("NVIDIA A100-SXM4-80GB", "20b2", "8.0", 81920, state=State(ecc_corrected=0, remapped_rows=0, nvlinks=12))
H100 = Gpu("NVIDIA H100 80GB HBM3", "2330", "9.0", 81559, state=A100.state)
K80 = Gpu("Tesla K80", "102d", "3.7", 11441)
T4 = Gpu("Tesla T4", "1eb8", "7.5", 15360, state=State(ecc_corrected=0, retired_pages=0))
V100 = Gpu("Tesla V100-SXM2-16GB", "1db1", "7.0", 16384)
RTX_3090 = Gpu("NVIDIA GeForce RTX 3090", "2204", "8.6", 24576)
RTX_4090 = Gpu("NVIDIA GeForce RTX 4090", "2684", "8.9", 24564)
GT_710 = Gpu("NVIDIA GeForce GT 710", "128b", "3.5", 2048)
P620 = Gpu("Quadro P620", "1cb6", "6.1", 2048)


def uuid_of(index, instance=0):
    return f"{'MIG' if instance else 'GPU'}-{(index + 1) * 16 + instance:08x}-0000-0000-0000-000000000000"


def header(gpus, folder, driver="535.309.01", init_error=0):
    """Return host.h, which both libraries include."""
    rows = []
    for index, gpu in enumerate(gpus):
        free = gpu.memory if gpu.free is None else gpu.free
        instances = -1 if gpu.mig_instances is None else gpu.mig_instances
        numbers = (gpu.memory, free, gpu.mode, instances, gpu.lost, gpu.miscalculates)
        capability = gpu.capability.replace(".", ", ")
        values = ", ".join(str(int(value)) for value in (*numbers, *asdict(gpu.state).values()))
        rows.append(f'{{"{gpu.name}", {index + 1}, 0x{gpu.id}, {capability}, {values}}},')
    return f"""
typedef struct {{
  const char *name;
  unsigned number, id;
  int major, minor, memory, free, mode, mig_instances, lost, miscalculates;
  int {", ".join(asdict(State()))};
}} Gpu;
static const Gpu GPUS[16] = {{{" ".join(rows)}}};
enum {{ GPU_COUNT = {len(gpus)}, INIT_ERROR = {init_error} }};
#define DRIVER "{driver}"
#define FOLDER "{folder}"
"""


def libcuda(gpus, folder):
    """Build libcuda.so.1 in a folder of this machine."""
    folder.mkdir(exist_ok=True)
    (folder / "host.h").write_text(header(gpus, folder))
    subprocess.run(
        ["gcc", "-shared", "-fPIC", "-I", folder, SOURCES / "cuda.c", "-o", folder / "libcuda.so.1"], check=True
    )
    return folder
