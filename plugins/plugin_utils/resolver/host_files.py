"""Fetches, on the controller, the programs and libraries that are sent to hosts."""

from __future__ import annotations

import platform
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ...module_utils.common.commands import Shell
from ...module_utils.common.scratch import scratch_folder
from ...module_utils.stacks.cache import Cache
from ..model.platform import PLATFORM
from ..userfiles.libraries import RESOLVERS
from .kept import kept


class CondaFile(NamedTuple):
    """One file out of a package on conda-forge."""

    package: str
    versions: str
    path: str


MICROMAMBA = CondaFile("micromamba", ">=2.3,<2.10", "bin/micromamba")
DRIVER_STUB = CondaFile(
    f"cuda-driver-dev_{PLATFORM.conda}", "12.*", f"targets/{PLATFORM.machine}-linux/lib/stubs/libcuda.so"
)


def conda_file(wanted: CondaFile, folder: Path, archive: Cache, conda: Callable[..., object]) -> str:
    """Return the file's path in `folder`. It comes from `archive` or else from `conda`, and `archive` keeps a copy."""
    file, key = folder / Path(wanted.path).name, f"tools/{wanted.package}"

    def fetch() -> None:
        with scratch_folder(folder) as unpacked:
            if archived := archive.find(key):
                Path(shutil.copy(archived, unpacked)).replace(file)
            else:
                spec = f"{wanted.package} {wanted.versions}"
                conda(do="extract", specs=[spec], package=wanted.package, glibc="2.17", into=str(unpacked / "package"))
                Path(unpacked, "package", wanted.path).replace(file)

    archive.keep(key, kept(file, fetch))
    return str(file)


def uv_for_hosts(own_uv: str, python: str, folder: Path, shell: Shell) -> str:
    """Return the controller's own uv if hosts can run it, or else one that it installs into `folder`."""
    if (platform.system(), platform.machine()) == ("Linux", PLATFORM.machine):
        return own_uv
    options = ["--target", str(folder), "--python", python, "--python-platform", f"{PLATFORM.machine}-manylinux_2_17"]
    shell.run([own_uv, "pip", "install", *options, RESOLVERS.requirements["uv"]])
    return str(folder / "bin/uv")
