"""Links a generation's libraries, compilers and toolkit into the folders that its launcher names."""

from __future__ import annotations

import os
import re
from pathlib import Path

from ..facts.cuda_libraries import is_cuda_library
from .manifest import site_packages

TOOLKIT = "dlstack/cuda"
_COMPILER_LIBRARY = re.compile(r"lib(stdc\+\+|gcc_s)\.so\.\d+")
# Compiled extensions load their framework's own libraries by name: from its wheel's folder, or from conda's lib/.
_FRAMEWORK_FOLDER, _FRAMEWORK_LIBRARIES = "torch/lib", ("libtorch", "libc10")
_CONDA_COMPILERS = {"gcc": "gcc", "cc": "gcc", "g++": "g++", "c++": "g++"}


def wheel_library_folders(generation: Path) -> list[Path]:
    """Return the folders in which wheels keep libraries that the loader must find."""
    packages = site_packages(generation)
    return [*packages.glob(_FRAMEWORK_FOLDER), *sorted(packages.glob("nvidia/*/lib"))]


def link_libraries(generation: Path, with_compiler: bool) -> Path:
    """Link the CUDA and framework libraries into one folder, and return it.

    With the whole of lib/ on the library path, the host's ssh would load the stack's OpenSSL.
    """
    folder = generation / "dlstack/lib"
    folder.mkdir(parents=True, exist_ok=True)
    for library in [*generation.glob("lib/*.so*"), *generation.glob(f"{TOOLKIT}/lib64/*.so*")]:
        is_needed = is_cuda_library(library.name) or library.name.startswith(_FRAMEWORK_LIBRARIES)
        # Extensions need the C++ library of the compiler that built them.
        if is_needed or (with_compiler and _COMPILER_LIBRARY.fullmatch(library.name)):
            _link(folder / library.name, library)
    return folder


def link_compilers(generation: Path) -> Path:
    """Give conda's compilers their usual names in one folder, and return it."""
    folder = generation / "dlstack/bin"
    for name, tool in _CONDA_COMPILERS.items():
        for compiler in generation.glob(f"bin/x86_64-conda*-linux-gnu-{tool}"):
            _link(folder / name, compiler)
    return folder


def lay_out_toolkit(generation: Path) -> None:
    """Give conda-forge's toolkit NVIDIA's layout, and add the headers and libraries that came with NVIDIA's wheels."""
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


def _link(path: Path, target: Path) -> None:
    if not os.path.lexists(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.symlink_to(target)
