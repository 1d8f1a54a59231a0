"""Writes a generation's launcher and activation script, which set its paths and its CUDA_HOME."""

from __future__ import annotations

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Iterable, Mapping

from ..facts.nvidia_smi import DRIVER_FOLDERS
from ..facts.places import ACTIVATE, LAUNCHER, PROVIDED
from .compilers import compiler_command, has_compilers, link_compilers
from .links import (
    TOOLKIT,
    lay_out_for_xla,
    lay_out_toolkit,
    link_libraries,
    link_what_the_host_lacks,
    wheel_library_folders,
)
from .manifest import site_packages
from .usage import lock_of

if TYPE_CHECKING:
    from ...plugin_utils.model.stack import Recipe

_HEADERS_WHEEL, _HEADERS_FOLDER = "nvidia-cuda-runtime", "nvidia/cuda_runtime"
# sh can name only the descriptors up to 9, and scripts that lock files of their own favour 9.
_HOLD = """\
# Whatever starts from here inherits a lock, which keeps dlstack from deleting this generation.
for dlstack_fd in 8 7 6 5; do
    if [ -r {lock} ] && [ ! -e /dev/fd/$dlstack_fd ]; then
        eval "exec $dlstack_fd<"{quoted_lock}
        flock --shared $dlstack_fd 2>/dev/null || true
        {variable}=$dlstack_fd
        break
    fi
done
unset dlstack_fd
"""
_ENTRY = """\
if [ ! -x {python} ] || [ ! -x {python}3 ]; then
    echo {complaint} >&2
    {leave} 1
fi
"""
_XLA = """\
XLA_FLAGS="${{XLA_FLAGS:-}}"
XLA_FLAGS="${{XLA_FLAGS#--xla_gpu_cuda_data_dir=?*/dlstack/xla?}}"
export XLA_FLAGS={flag}"${{XLA_FLAGS:+ ${{XLA_FLAGS# }}}}"
export PATH={programs}:"$PATH"
"""


def write_launchers(generation: Path, name: str, recipe: Recipe) -> None:
    """Write dlstack/activate and dlstack/run, and make the folders of links that they name."""
    variables = {"DLSTACK_STACK": name, "DLSTACK_PREFIX": str(generation), "PYTHONNOUSERSITE": "1"}
    programs, spare_programs = [generation / "bin"], []
    if recipe["nvcc"]:
        lay_out_toolkit(generation)
        programs.insert(0, link_compilers(generation))
        if recipe["runfiles"]:
            programs.append(generation / TOOLKIT / "bin")
        variables.update(CC="gcc", CXX="g++", TORCH_CUDA_ARCH_LIST=";".join(recipe["archs"]))
        variables.update(CUDAARCHS=variables["TORCH_CUDA_ARCH_LIST"].replace(".", ""))
    elif has_compilers(generation):
        # Last on PATH, so that `gcc` stays the host's for whoever needs the host's headers and libraries.
        spare_programs.append(link_compilers(generation))
        variables.update(CC=compiler_command(generation, "gcc"), CXX=compiler_command(generation, "g++"))
    if (generation / TOOLKIT).exists():
        variables.update(CUDA_HOME=str(generation / TOOLKIT), CUDA_PATH=str(generation / TOOLKIT))
    elif any(wheel.startswith(_HEADERS_WHEEL) for wheel in recipe["wheels"]):
        # Not CUDA_HOME: it has headers for kernels that are compiled at run time, but no nvcc.
        variables.update(CUDA_PATH=str(site_packages(generation) / _HEADERS_FOLDER))
    libraries = [*wheel_library_folders(generation), link_libraries(generation, has_compilers(generation))]
    if {"leeway", "native", "asked_conda"} & recipe.keys():
        link_what_the_host_lacks(generation)
    script = activation_script(variables, programs, libraries, spare_programs)
    if recipe.get("xla"):
        script += _xla_script(lay_out_for_xla(generation))
    (generation / ACTIVATE).write_text(
        f"# Source this file to enter the stack.\n{_entry_script(generation, 'return')}{script}", encoding="utf-8"
    )
    (generation / LAUNCHER).write_text(
        f'#!/bin/sh\n# Runs a command in the stack.\n{_entry_script(generation, "exit")}{script}exec "$@"\n',
        encoding="utf-8",
    )
    (generation / LAUNCHER).chmod(0o755)


def activation_script(
    variables: Mapping[str, str],
    programs: Iterable[Path],
    libraries: Iterable[Path],
    spare_programs: Iterable[Path] = (),
) -> str:
    """Return the shell lines that set `variables` and the paths: `spare_programs` last, and the others first."""

    def prepend(name: str, folders: Iterable[Path]) -> str:
        return f'export {name}={shlex.quote(":".join(map(str, folders)))}"${{{name}:+:${name}}}"'

    lines = [
        "unset PYTHONPATH PYTHONHOME VIRTUAL_ENV",
        # An overlay that was entered before has held uv to its own stack.
        f'case "${{UV_OVERRIDE:-}}" in */{PROVIDED}) unset UV_OVERRIDE UV_CONSTRAINT ;; esac',
        # A notebook passes on a plotting backend that only its own Python has.
        'case "${MPLBACKEND:-}" in module://*) unset MPLBACKEND ;; esac',
        *(f"export {name}={shlex.quote(value)}" for name, value in variables.items()),
        prepend("PATH", programs),
        *(f'PATH="$PATH":{shlex.quote(str(folder))}' for folder in spare_programs),
        prepend("LD_LIBRARY_PATH", libraries),
        *(f'if [ -d {folder} ]; then LD_LIBRARY_PATH="$LD_LIBRARY_PATH:{folder}"; fi' for folder in DRIVER_FOLDERS),
    ]
    return "\n".join(lines) + "\n"


def holding_script(generation: Path, variable: str) -> str:
    """Return the shell lines that hold the generation's lock, and leave its descriptor's number in `variable`."""
    lock = shlex.quote(str(lock_of(generation)))
    return _HOLD.format(lock=lock, quoted_lock=shlex.quote(lock), variable=variable)


def _xla_script(folder: Path) -> str:
    """Name the folder with ptxas and libdevice, in place of one that another stack named. The user's flags stay."""
    flag = shlex.quote(f"--xla_gpu_cuda_data_dir='{folder}'")
    return _XLA.format(flag=flag, programs=shlex.quote(str(folder / "bin")))


def _entry_script(generation: Path, leave: str) -> str:
    """Return the shell lines that hold the generation's lock, and `leave` where `python` would be the host's."""
    python = generation / "bin/python"
    complaint = f"The stack's {python} is gone: the stack was moved, damaged or removed. `dlstack run` builds it again."
    check = _ENTRY.format(python=shlex.quote(str(python)), complaint=shlex.quote(complaint), leave=leave)
    return holding_script(generation, "dlstack_held") + check
