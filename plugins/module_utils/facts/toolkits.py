"""Reads the CUDA toolkits, and which of them a build would use."""

import os
import re
import shutil

from .commands import output
from .files import exists, find, on_host, read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Dict, Optional

    from ...plugin_utils.model.host_details import Toolkit, Toolkits, ToolkitVariable

_DEFAULT = "usr/local/cuda"
_PLACES = ("usr/local/cuda*", "opt/cuda*", "opt/nvidia/hpc_sdk/*/*/cuda/[0-9]*", "usr/lib/nvidia-cuda-toolkit")


def system_toolkits(root):
    # type: (str) -> Dict[str, str]
    """Return by folder the version of each toolkit in /usr/local that has nvcc. This runs no program."""
    return {
        on_host(folder, root): _stated_version(folder) or os.path.basename(folder)[len("cuda-") :]
        for folder in find(root, "usr/local/cuda-*")
        if not os.path.islink(folder) and exists(folder, "bin/nvcc")
    }


def default_toolkit(root):
    # type: (str) -> Optional[str]
    """Return where /usr/local/cuda leads, or None if it is not there."""
    link = os.path.join(root, _DEFAULT)
    return on_host(os.path.realpath(link), root) if os.path.lexists(link) else None


def all_toolkits(root, prefix):
    # type: (str, Optional[str]) -> Toolkits
    """Return every toolkit, and the one that a build would use in the Python environment at `prefix`."""
    variable, on_path = _home_variable(), _toolkit_on_path(prefix)
    # torch looks in this order.
    used = os.path.realpath(variable["value"] if variable else on_path or os.path.join(root, _DEFAULT))
    folders = {os.path.realpath(path) for path in [used, on_path or used, *find(root, *_PLACES)]}
    found = [toolkit for toolkit in map(_toolkit_in, sorted(folders)) if toolkit]
    in_use = next((toolkit for toolkit in found if toolkit["path"] == used and toolkit["nvcc"]), None)
    return {"all": found, "in_use": in_use, "gcc": _host_compiler(used) if in_use else None, "variable": variable}


def _stated_version(folder):
    # type: (str) -> Optional[str]
    """Return the version that a toolkit's own file states: version.txt before CUDA 11.1, and version.json since."""
    stated = read(folder, "version.txt") or read(folder, "version.json")
    version = re.search(r"\d+\.\d+(\.\d+)?", stated)
    return version.group(0) if version else None


def _toolkit_in(folder):
    # type: (str) -> Optional[Toolkit]
    nvcc = os.path.join(folder, "bin/nvcc")
    said = re.search(r"release (\d+\.\d+)", output(nvcc, "--version"))
    version = said.group(1) if said else _stated_version(folder)
    if not version:
        return None
    return {"path": folder, "version": ".".join(version.split(".")[:2]), "nvcc": os.access(nvcc, os.X_OK)}


def _home_variable():
    # type: () -> Optional[ToolkitVariable]
    for name in ("CUDA_HOME", "CUDA_PATH"):
        if os.environ.get(name):
            return {"name": name, "value": os.environ[name], "exists": os.path.isdir(os.environ[name])}
    return None


def _toolkit_on_path(prefix):
    # type: (Optional[str]) -> Optional[str]
    folders = os.get_exec_path()
    if prefix:
        folders.insert(0, os.path.join(prefix, "bin"))
    nvcc = shutil.which("nvcc", path=os.pathsep.join(folders))
    return os.path.dirname(os.path.dirname(os.path.realpath(nvcc))) if nvcc else None


def _host_compiler(folder):
    # type: (str) -> Optional[str]
    """Return the version of the gcc on PATH, or None if this toolkit's nvcc calls another compiler."""
    chosen_by_user = os.environ.get("NVCC_CCBIN") or "ccbin" in os.environ.get("NVCC_PREPEND_FLAGS", "")
    # Distributions and conda point their nvcc at a compiler that fits.
    if chosen_by_user or folder == "/usr" or find(folder, "conda-meta", "bin/gcc"):
        return None
    version = re.match(r"\d+(\.\d+)?", output("gcc", "-dumpfullversion", "-dumpversion"))
    return version.group(0) if version else None
