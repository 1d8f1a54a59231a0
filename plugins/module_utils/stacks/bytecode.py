"""Compiles bytecode: a Jupyter kernel's while the framework downloads, and all of a shared stack's."""

from __future__ import annotations

import contextlib
import subprocess
from pathlib import Path
from typing import Iterator

from .host_tools import HostTools
from .manifest import site_packages

# The installers write none, as most of a stack's code is never imported.
_KERNEL = (
    "import numpy, jupyter_client.manager, ipykernel.kernelapp, matplotlib.pyplot, matplotlib_inline.backend_inline"
)
_PIP = "import pip._internal.commands.wheel, pip._internal.resolution.resolvelib.resolver"


@contextlib.contextmanager
def compiling_the_kernel(generation: Path, tools: HostTools, and_pip: bool) -> Iterator[None]:
    """It gets only the time that the block leaves idle. An import that fails is left for the checks to report."""
    env = {**tools.shell.env, **dict.fromkeys(("MPLCONFIGDIR", "IPYTHONDIR"), str(tools.scratch)), "MPLBACKEND": "agg"}
    nowhere = subprocess.DEVNULL
    imports = f"{_PIP}; {_KERNEL}" if and_pip else _KERNEL
    command = [str(generation / "bin/python"), "-I", "-c", f"import os; os.nice(10); {imports}"]
    with subprocess.Popen(command, cwd="/", env=env, stdin=nowhere, stdout=nowhere, stderr=nowhere) as python:
        try:
            yield
        finally:
            python.kill()


def compile_everything(generation: Path, tools: HostTools) -> None:
    """Users cannot write bytecode into a shared stack, and would compile the framework anew at every import.

    Packages hold files that are not meant to compile, so a failure tells nothing.
    """
    compiler = [str(generation / "bin/python"), "-I", "-S", "-m", "compileall", "-qq", "-j0", "-x", "/tests/"]
    tools.shell.attempt([*compiler, site_packages(generation).parent])
