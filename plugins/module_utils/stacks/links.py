"""Links a generation's libraries and toolkit into the folders that its launcher names."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import Iterable

from ..facts.cuda_libraries import is_cuda_library
from ..facts.files import read, read_bytes
from .manifest import site_packages

TOOLKIT = "dlstack/cuda"
_COMPILER_LIBRARY = re.compile(r"lib(stdc\+\+|gcc_s)\.so\.\d+")
# Compiled extensions load their framework's own libraries by name: from its wheel's folder, or from conda's lib/.
_FRAMEWORK_FOLDER, _FRAMEWORK_LIBRARIES = "torch/lib", ("libtorch", "libc10")
_HOSTS_FOLDERS = ("/lib/x86_64-linux-gnu", "/usr/lib/x86_64-linux-gnu", "/lib64", "/usr/lib64", "/usr/lib")
_LIBDEVICE = "nvvm/libdevice/libdevice.10.bc"
_OPENMP = "lib/libgomp.so.1"
# A wheel renames what it carries, as in libnvrtc-672ee683.so.11.2.
_WHEELS_MARK = re.compile(r"-[0-9a-f]{8}(?=\.so)")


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
            link(folder / library.name, library)
    # An older cuSOLVER needs OpenMP, which a bare host lacks, and looks for it beside the link that it was loaded by.
    if any(folder.glob("libcusolver.so.*")) and (generation / _OPENMP).exists():
        link(folder / Path(_OPENMP).name, generation / _OPENMP)
    in_wheels = [library for own in wheel_library_folders(generation) for library in sorted(own.glob("lib*.so.*"))]
    for library in in_wheels:
        if is_cuda_library(library.name):
            for name in _other_names(library.name):
                link(folder / name, library)
    _keep_the_hosts_cudnn_out(folder, [*in_wheels, *generation.glob("lib/libcudnn.so.*")])
    return folder


def link_what_the_host_lacks(generation: Path) -> None:
    """Offer conda-forge's other libraries to wheels that search only their own folders. No host's program uses them."""
    for library in generation.glob("lib/lib*.so.*"):
        is_the_hosts = any(os.path.exists(f"{folder}/{library.name}") for folder in _HOSTS_FOLDERS)
        if re.search(r"\.so\.\d+$", library.name) and not is_the_hosts:
            link(generation / "dlstack/lib" / library.name, library)


def _other_names(name: str) -> set[str]:
    """Return the names that a wheel's library is loaded by, and that the wheel, which can hold no links, lacks."""
    true_name = _WHEELS_MARK.sub("", name)
    return {true_name, true_name.partition(".so")[0] + ".so"} - {name}


def _keep_the_hosts_cudnn_out(folder: Path, libraries: Iterable[Path]) -> None:
    """Answer every name by which cuDNN 9 asks for a part: libcudnn_ops.so.9.20.0, .so.9.20, .so.9 and .so."""
    cudnn = next((library for library in libraries if library.name == "libcudnn.so.9"), None)
    if not cudnn:
        return
    suffixes = _cudnn_suffixes(cudnn)
    for part in _cudnn_parts(cudnn):
        own = cudnn.with_name(f"{part}.9")
        for suffix in suffixes:
            path = folder / (part + suffix)
            if own.exists():
                link(path, own)
            elif not os.path.lexists(path):
                # 9.20 asks for a part that it lacks, and crashes on a later release's. An empty file ends the search.
                path.touch()


def _cudnn_parts(cudnn: Path) -> set[str]:
    """Return the parts that cuDNN has, and those that the two which load the others name, as in libcudnn_ops.so."""
    loaders = (read_bytes(str(path)) or b"" for path in (cudnn, cudnn.with_name("libcudnn_graph.so.9")))
    named = {name.decode() for content in loaders for name in re.findall(rb"libcudnn_[a-z_]+\.so", content)}
    return named | {path.stem for path in cudnn.parent.glob("libcudnn_*.so.9")}


def _cudnn_suffixes(cudnn: Path) -> list[str]:
    """Return "", ".9", ".9.20" and ".9.20.0", as far as the header beside the library tells."""
    header = read(str(cudnn.parents[1]), "include/cudnn_version.h")
    parts = ["9", *re.findall(r"^#define CUDNN_(?:MINOR|PATCHLEVEL) (\d+)", header, re.MULTILINE)]
    return ["".join(f".{part}" for part in parts[:count]) for count in range(len(parts) + 1)]


def lay_out_toolkit(generation: Path) -> None:
    """Give conda-forge's toolkit NVIDIA's layout, and add the headers and libraries that came with NVIDIA's wheels."""
    toolkit, target = generation / TOOLKIT, generation / "targets/x86_64-linux"
    if not toolkit.exists():
        parts = {"bin": generation / "bin", "nvvm": generation / "nvvm", "targets": target.parent}
        for name, path in {**parts, "include": target / "include", "lib64": target / "lib"}.items():
            link(toolkit / name, path)
    for header in site_packages(generation).glob("nvidia/*/include/*"):
        if not header.name.startswith("__"):
            link(toolkit / "include" / header.name, header)
    for library in site_packages(generation).glob("nvidia/*/lib/lib*.so.*"):
        for name in (library.name, library.name.partition(".so")[0] + ".so"):
            link(toolkit / "lib64" / name, library)


def lay_out_for_xla(generation: Path) -> Path:
    """Link ptxas, nvlink and libdevice into a folder that has a toolkit's layout, and return it."""
    folder = generation / "dlstack/xla"
    (folder / "bin").mkdir(parents=True, exist_ok=True)
    # libdevice must be of the CUDA that the framework was built with. A later ptxas of the same major is better.
    for libdevice in generation.glob("lib/libdevice.10.bc"):
        link(folder / _LIBDEVICE, libdevice)
    for place in (*site_packages(generation).glob("nvidia/*"), generation / TOOLKIT):
        for name in ("bin/ptxas", "bin/nvlink", _LIBDEVICE):
            if (place / name).exists():
                link(folder / name, place / name)
    return folder


def link(path: Path, target: Path) -> None:
    if not os.path.lexists(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.symlink_to(target)
