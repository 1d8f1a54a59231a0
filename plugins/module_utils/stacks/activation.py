"""Makes an installed generation usable: its library path, its CUDA_HOME and the launcher that sets both."""

from __future__ import annotations

import os
import re
import shlex
import shutil
import struct
from pathlib import Path
from typing import Any, Iterable, Mapping

from .integrity import distributions, site_packages
from .store import LAUNCHER

TOOLKIT = "dlstack/cuda"
COLAB_DRIVER = "/usr/lib64-nvidia"
_CUDA_LIBRARY = re.compile(r"lib(cu(?!rl|rses|ps|da\.)|nv(?!idia)|npp|nccl)\w*[-\w]*\.so.*")
_COMPILER_LIBRARY = re.compile(r"lib(stdc\+\+|gcc_s)\.so\.\d+")
_CONDA_COMPILERS = {"gcc": "gcc", "cc": "gcc", "g++": "g++", "c++": "g++"}
_PT_GNU_STACK, _PF_X = 0x6474E551, 1


def activate(generation: Path, name: str, recipe: Mapping[str, Any]) -> None:
    own = generation / "dlstack"
    variables = {"DLSTACK_STACK": name, "DLSTACK_PREFIX": str(generation), "PYTHONNOUSERSITE": "1"}
    programs = [generation / "bin"]
    if recipe["nvcc"]:
        _lay_out_toolkit(generation)
        programs.insert(0, _link_compilers(generation))
        programs += [generation / TOOLKIT / "bin"] * bool(recipe["runfiles"])
        variables.update(CC="gcc", CXX="g++", TORCH_CUDA_ARCH_LIST=";".join(recipe["archs"]))
        variables.update(CUDAARCHS=variables["TORCH_CUDA_ARCH_LIST"].replace(".", ""))
    if (generation / TOOLKIT).exists():
        variables.update(CUDA_HOME=str(generation / TOOLKIT), CUDA_PATH=str(generation / TOOLKIT))
    libraries = [*_wheel_library_folders(generation), _link_libraries(generation, recipe["nvcc"])]
    own.mkdir(exist_ok=True)
    script = activation_script(variables, programs, libraries)
    (own / "activate").write_text(f"# Source this file to enter the stack.\n{script}", encoding="utf-8")
    (generation / LAUNCHER).write_text(
        f'#!/bin/sh\n# Runs a command in the stack.\n{script}exec "$@"\n', encoding="utf-8"
    )
    (generation / LAUNCHER).chmod(0o755)
    _hold_frameworks(generation, recipe["pins"])
    if recipe["python"] == "3.5":
        _plot_from_the_first_cell(generation)


def activation_script(variables: Mapping[str, str], programs: Iterable[Path], libraries: Iterable[Path]) -> str:
    def prepend(name: str, folders: Iterable[Path]) -> str:
        return f'export {name}={shlex.quote(":".join(map(str, folders)))}"${{{name}:+:${name}}}"'

    lines = [
        "unset PYTHONPATH PYTHONHOME VIRTUAL_ENV",
        # A notebook passes on a plotting backend that only its own Python has.
        'case "${MPLBACKEND:-}" in module://*) unset MPLBACKEND ;; esac',
        *(f"export {name}={shlex.quote(value)}" for name, value in variables.items()),
        prepend("PATH", programs),
        prepend("LD_LIBRARY_PATH", libraries),
        f'if [ -d {COLAB_DRIVER} ]; then LD_LIBRARY_PATH="$LD_LIBRARY_PATH:{COLAB_DRIVER}"; fi',
    ]
    return "\n".join(lines) + "\n"


def clear_executable_stacks(generation: Path) -> list[str]:
    """glibc 2.41 refuses to load a library that asks for an executable stack. Returns those that were changed."""
    changed = []
    for library in site_packages(generation).rglob("*.so*"):
        offset = _executable_stack_flag(library) if library.is_file() and not library.is_symlink() else None
        if offset is not None:
            # On a copy: the file itself is hard-linked to the cache and to other stacks.
            copy = library.with_name(library.name + ".new")
            shutil.copy2(library, copy)
            with copy.open("r+b") as file:
                file.seek(offset)
                flags = file.read(1)[0]
                file.seek(offset)
                file.write(bytes([flags & ~_PF_X]))
            copy.replace(library)
            changed.append(os.path.relpath(library, generation))
    return changed


def _executable_stack_flag(library: Path) -> int | None:
    with library.open("rb") as file:
        header = file.read(64)
        if len(header) < 64 or header[:6] != b"\x7fELF\x02\x01":
            return None
        table, entry_size, count = struct.unpack_from("<Q14xHH", header, 32)
        for offset in range(table, table + entry_size * count, entry_size or 1):
            file.seek(offset)
            kind, flags = struct.unpack("<II", file.read(8).ljust(8, b"\0"))
            if kind == _PT_GNU_STACK and flags & _PF_X:
                return offset + 4
    return None


def _wheel_library_folders(generation: Path) -> list[Path]:
    packages = site_packages(generation)
    return [*packages.glob("torch/lib"), *sorted(packages.glob("nvidia/*/lib"))]


def _link_libraries(generation: Path, with_compiler: bool) -> Path:
    """Links to the CUDA libraries alone: with the whole of lib/, the host's ssh would load the stack's OpenSSL."""
    folder = generation / "dlstack/lib"
    folder.mkdir(parents=True, exist_ok=True)
    for library in [*generation.glob("lib/*.so*"), *generation.glob(f"{TOOLKIT}/lib64/*.so*")]:
        torch_or_cuda = _CUDA_LIBRARY.fullmatch(library.name) or library.name.startswith(("libtorch", "libc10"))
        # Extensions need the C++ library of the compiler that built them.
        if torch_or_cuda or (with_compiler and _COMPILER_LIBRARY.fullmatch(library.name)):
            _link(folder / library.name, library)
    return folder


def _link_compilers(generation: Path) -> Path:
    folder = generation / "dlstack/bin"
    for name, tool in _CONDA_COMPILERS.items():
        for compiler in generation.glob(f"bin/x86_64-conda*-linux-gnu-{tool}"):
            _link(folder / name, compiler)
    return folder


def _lay_out_toolkit(generation: Path) -> None:
    """Give conda-forge's toolkit NVIDIA's layout, and add the headers and libraries that came with torch's wheels."""
    toolkit, target = generation / TOOLKIT, generation / "targets/x86_64-linux"
    if not toolkit.exists():
        parts = {"bin": generation / "bin", "nvvm": generation / "nvvm", "targets": target.parent}
        for name, path in {**parts, "include": target / "include", "lib64": target / "lib"}.items():
            _link(toolkit / name, path)
    for header in site_packages(generation).glob("nvidia/*/include/*"):
        if not header.name.startswith("__"):
            _link(toolkit / "include" / header.name, header)
    for library in site_packages(generation).glob("nvidia/*/lib/lib*.so.*"):
        for name in (library.name, library.name.partition(".so")[0] + ".so"):
            _link(toolkit / "lib64" / name, library)


def _hold_frameworks(generation: Path, pins: Iterable[str]) -> None:
    """Keep a later `pip install` from swapping the chosen builds for others."""
    installed = distributions(generation)
    held = generation / "dlstack/constraints.txt"
    held.write_text("".join(f"{name}=={installed[name].version}\n" for name in pins if name in installed))
    (generation / "pip.conf").write_text(f"[install]\nconstraint = {held.as_uri()}\n")


def _plot_from_the_first_cell(generation: Path) -> None:
    """Python 3.5's kernel would lose the plot of the cell that imports matplotlib."""
    settings = generation / "etc/ipython/ipython_kernel_config.py"
    settings.parent.mkdir(parents=True, exist_ok=True)
    settings.write_text('c.IPKernelApp.matplotlib = "inline"\n')


def _link(path: Path, target: Path) -> None:
    if not os.path.lexists(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.symlink_to(target)
