"""Every CUDA toolkit, and which of them a build would use."""

import os
import re
import shutil

from .probe import read
from .tools import output, paths

MYPY = False
if MYPY:
    from typing import Any, Dict, List, Optional

PLACES = ("usr/local/cuda*", "opt/cuda*", "opt/nvidia/hpc_sdk/*/*/cuda/[0-9]*", "usr/lib/nvidia-cuda-toolkit")


def toolkit(folder):
    # type: (str) -> Optional[Dict[str, Any]]
    nvcc = os.path.join(folder, "bin/nvcc")
    said = output(nvcc, "--version") or read(folder, "version.json") or read(folder, "version.txt")
    version = re.search(r'(?:release |"version" *: *"|CUDA Version )(\d+\.\d+)', said)
    return {"path": folder, "version": version.group(1), "nvcc": os.access(nvcc, os.X_OK)} if version else None


def host_compiler(folder):
    # type: (str) -> Optional[str]
    """The version of the gcc that this nvcc calls. Distributions and conda point theirs at one that fits."""
    chosen = os.environ.get("NVCC_CCBIN") or "ccbin" in os.environ.get("NVCC_PREPEND_FLAGS", "")
    if chosen or folder == "/usr" or paths(folder, "conda-meta", "bin/gcc"):
        return None
    version = re.match(r"\d+(\.\d+)?", output("gcc", "-dumpfullversion", "-dumpversion"))
    return version.group(0) if version else None


def toolkits(root, prefix):
    # type: (str, Optional[str]) -> Dict[str, Any]
    """The one in use is found as torch finds it: by CUDA_HOME, then by PATH, then at /usr/local/cuda."""
    variable = next((name for name in ("CUDA_HOME", "CUDA_PATH") if os.environ.get(name)), None)
    search = ([os.path.join(prefix, "bin")] if prefix else []) + os.get_exec_path()
    nvcc = shutil.which("nvcc", path=os.pathsep.join(search))
    on_path = nvcc and os.path.dirname(os.path.dirname(os.path.realpath(nvcc)))
    used = os.path.realpath(os.environ[variable] if variable else on_path or os.path.join(root, "usr/local/cuda"))
    folders = {os.path.realpath(path) for path in [used, on_path or used, *paths(root, *PLACES)]}
    found = [each for each in map(toolkit, sorted(folders)) if each]
    in_use = next((each for each in found if each["path"] == used and each["nvcc"]), None)
    return {
        "all": found,
        "in_use": in_use and dict(in_use, gcc=host_compiler(used)),
        "variable": variable and {"name": variable, "value": os.environ[variable], "exists": os.path.isdir(used)},
    }
