"""Asks nvidia-smi which GPUs the driver runs. Under WSL and gVisor, which hide the PCI bus, nothing else does."""

import os
import re

from .commands import attempt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Dict, List, Optional

    from ...plugin_utils.model.gpu_facts import Smi, SmiGpu

SMI_FOLDERS = ("usr/bin", "opt/bin", "usr/lib/wsl/lib", "usr/local/nvidia/bin")
# Where Colab, GKE and WSL keep the driver's libraries. Their LD_LIBRARY_PATH does not survive sudo or SSH.
DRIVER_FOLDERS = ("/usr/lib64-nvidia", "/usr/local/nvidia/lib64", "/usr/lib/wsl/lib")
SMI_TIMEOUT = 60
_FIELDS = ("name", "pci.device_id", "driver_version", "compute_cap", "uuid", "memory.total", "mig.mode.current")
# Drivers before R510 reject compute_cap, and those before R450 MIG too.
_UNKNOWN_TO_OLDER_DRIVERS = ((), ("compute_cap",), ("compute_cap", "mig.mode.current"))


def nvidia_smi(root):
    # type: (str) -> Optional[Smi]
    """Return the GPUs that nvidia-smi lists, and its error; None if it is not installed."""
    program = find_smi(root)
    if not program:
        return None
    variables = with_driver_folders(root)
    for left_out in _UNKNOWN_TO_OLDER_DRIVERS:
        fields = [field for field in _FIELDS if field not in left_out]
        query = [program, "--query-gpu=" + ",".join(fields), "--format=csv,noheader"]
        code, printed = attempt(query, SMI_TIMEOUT, variables)
        if code is None:
            return {"gpus": [], "error": "{}: {}".format(program, printed)}
        gpus = listed_gpus(printed, fields)
        if gpus:
            break
    complaints = [line for line in printed.strip().splitlines() if not listed_gpus(line, fields)]
    if any("mig" in gpu for gpu in gpus):
        _add_mig_instances(gpus, attempt([program, "-L"], SMI_TIMEOUT, variables)[1])
    # With one GPU lost, newer drivers list the others and complain of that one.
    if gpus and not (code and complaints):
        return {"gpus": gpus, "error": None}
    return {"gpus": gpus, "error": complaints[0] if complaints else "nvidia-smi printed nothing"}


def find_smi(root):
    # type: (str) -> Optional[str]
    import shutil  # It is slow to load, and `plan --os` imports this file.

    folders = [os.path.join(root, folder) for folder in SMI_FOLDERS]
    return shutil.which("nvidia-smi", path=os.pathsep.join(os.get_exec_path() + folders))


def with_driver_folders(root):
    # type: (str) -> Dict[str, str]
    """Return the variable with which a program finds the driver's libraries."""
    folders = [os.path.join(root, folder.lstrip("/")) for folder in DRIVER_FOLDERS]
    path = [os.environ.get("LD_LIBRARY_PATH", ""), *filter(os.path.isdir, folders)]
    return {"LD_LIBRARY_PATH": os.pathsep.join(filter(None, path))}


def listed_gpus(printed, fields):
    # type: (str, List[str]) -> List[SmiGpu]
    gpus = []
    for line in printed.splitlines():
        # What the driver cannot tell stands in brackets, which may hold commas, as may a remark after a value.
        row = dict(zip(fields, (cell.strip() for cell in re.sub(r"\[.*?\]", "", line).split(","))))
        driver = _part(r"\d{3}(?:\.\d+)*$", row.get("driver_version"))
        if driver:
            gpus.append(_gpu(row, driver))
    return gpus


def _gpu(row, driver):
    # type: (Dict[str, str], str) -> SmiGpu
    gpu = {
        "name": row["name"],
        "id": _part(r"(?i)0x[0-9a-f]{4}(?=10de$)", row["pci.device_id"])[2:].lower(),
        "driver": driver,
        "capability": _part(r"\d+\.\d$", row.get("compute_cap")),
    }  # type: SmiGpu
    uuid, memory = _part(r"GPU-\S+", row.get("uuid")), _part(r"\d+(?= MiB)", row.get("memory.total"))
    if uuid:
        gpu["uuid"] = uuid
    if memory:
        gpu["memory"] = int(memory)
    if row.get("mig.mode.current") == "Enabled":
        gpu["mig"] = []
    return gpu


def _part(pattern, cell):
    # type: (str, Optional[str]) -> str
    found = re.match(pattern, cell or "")
    return found.group(0) if found else ""


def _add_mig_instances(gpus, listing):
    # type: (List[SmiGpu], str) -> None
    """Add the instances that `nvidia-smi -L` shows under each GPU."""
    for gpu, block in zip(gpus, re.split(r"(?m)^GPU \d+: ", listing)[1:]):
        if "mig" in gpu:
            gpu["mig"] = re.findall(r"UUID: (MIG-[^)\s]+)", block)
