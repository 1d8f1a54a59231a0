"""Gathers all that the doctor reads: the probe's facts, and the details that only a diagnosis needs."""

import os

from .apt import apt_state
from .disks import free_bytes_where_writable, size_of
from .driver import driver_details
from .files import read
from .gpu_state import gpu_states
from .identity import identity
from .library_path import library_path
from .probe import probe
from .python_environment import examine_python
from .toolkits import all_toolkits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...plugin_utils.model.facts import Facts
    from ...plugin_utils.model.gpu_facts import GpuStates
    from ...plugin_utils.model.host_details import HostDetails, PythonQuestions


def collect(questions, home="", root="/"):
    # type: (PythonQuestions, str, str) -> HostDetails
    """Return the details of this machine, and of the Python that `questions` names."""
    details = collect_for_gpus(home, root)
    smi = details["facts"]["smi"]
    python, details["python_error"] = examine_python(questions, bool(smi and smi["gpus"]))
    details["python"] = python
    details["apt"] = apt_state(root)
    details["toolkits"] = all_toolkits(root, python["prefix"] if python else None)
    folders = [root, os.environ.get("TMPDIR", "/tmp"), os.path.expanduser("~")]
    details["free_bytes"] = free_bytes_where_writable(folders)
    return details


def collect_for_gpus(home="", root="/"):
    # type: (str, str) -> HostDetails
    """Return the details without those of apt, toolkits, disks and Python, which a GPU's health does not depend on."""
    facts = probe(home, root, system=True)
    return {
        "facts": facts,
        "driver": driver_details(root, has_gpu=bool(facts["pci"] or facts["module"]["version"])),
        "states": _states(facts, root),
        "apt": None,
        "toolkits": {"all": [], "in_use": None, "gcc": None, "variable": None},
        "python": None,
        "python_error": None,
        "library_path": library_path(),
        "visible_devices": os.environ.get("CUDA_VISIBLE_DEVICES"),
        "free_bytes": {},
        "shared_memory": size_of(os.path.join(root, "dev/shm")),
        "was_suspended": read(root, "sys/power/suspend_stats/success") not in ("", "0"),
        "identity": identity(),
    }


def _states(facts, root):
    # type: (Facts, str) -> GpuStates
    smi = facts["smi"]
    if smi and "device handle" in (smi["error"] or ""):
        return gpu_states(root, one_by_one=max(len(facts["pci"]), len(smi["gpus"]) + 1))
    return gpu_states(root) if smi and smi["gpus"] else {"gpus": [], "error": None}
