"""What a stack's launcher and links do, as the variables and shell lines of an image.

The originals are in module_utils/stacks/. They need a later Python than a stack may have, and dlstack itself.
"""

from __future__ import annotations

import shlex

from ....module_utils.facts.cuda_libraries import CUDA_LIBRARY
from ....module_utils.facts.nvidia_smi import DRIVER_FOLDERS
from ...model.platform import PLATFORM
from ...model.versions import at_least
from .portable import Portable

_TARGET = f"{PLATFORM.machine}-conda*-linux-gnu"
_LINK = 'link() { [ ! -e "$1" ] || [ -e "$2" ] || { mkdir -p "${2%/*}" && ln -s "$1" "$2"; }; }'
# For Python 3.5. It reads each library's program headers, and clears PF_X in PT_GNU_STACK.
CLEAR_EXECUTABLE_STACKS = """\
import pathlib, struct, sys
for path in pathlib.Path(sys.argv[1]).rglob("*.so*"):
    if path.is_file() and not path.is_symlink():
        with path.open("rb") as file:
            head = file.read(64).ljust(64)
            table, size, count = struct.unpack_from("<Q14xHH", head, 32)
            for at in (table + size * index for index in range(count if head[1:5] == b"ELF" + bytes([2]) else 0)):
                file.seek(at)
                kind, flags = struct.unpack("<II", file.read(8).ljust(8))
                if kind == 0x6474E551 and flags & 1:
                    with path.open("r+b") as changed:
                        changed.seek(at + 4)
                        changed.write(struct.pack("<I", flags - 1))
"""


def site_packages(stack: Portable, prefix: str) -> str:
    return f"{prefix}/lib/python{stack.python}/site-packages"


def variables(stack: Portable, prefix: str) -> dict[str, str]:
    """Return them with $PATH for the base image's own."""
    own, site = f"{prefix}/dlstack", site_packages(stack, prefix)
    found = {"DLSTACK_STACK": stack.name, "DLSTACK_PREFIX": prefix, "PYTHONNOUSERSITE": "1"}
    path = [f"{prefix}/bin", "$PATH"]
    if stack.nvcc:
        path.insert(0, f"{own}/bin")
        archs = ";".join(stack.archs)
        found |= {"CC": "gcc", "CXX": "g++", "TORCH_CUDA_ARCH_LIST": archs, "CUDAARCHS": archs.replace(".", "")}
    elif stack.has_compilers:
        path.append(f"{own}/bin")
        found |= {"CC": f"{own}/bin/gcc", "CXX": f"{own}/bin/g++"}
    if stack.nvcc or stack.runfiles:
        # A runfile's toolkit is left to the base image.
        found |= dict.fromkeys(("CUDA_HOME", "CUDA_PATH"), "/usr/local/cuda" if stack.runfiles else f"{own}/cuda")
    elif stack.has_cuda_headers:
        found["CUDA_PATH"] = f"{site}/nvidia/cuda_runtime"
    if stack.xla:
        path.insert(0, f"{own}/xla/bin")
        found["XLA_FLAGS"] = f"--xla_gpu_cuda_data_dir={own}/xla"
    libraries = [f"{site}/torch/lib"] if "torch" in stack.frameworks else []
    libraries += [f"{own}/lib", *(DRIVER_FOLDERS if stack.cuda else ())]
    return {**found, "PATH": ":".join(path), "LD_LIBRARY_PATH": ":".join(libraries)}


def compiler_lines(stack: Portable, prefix: str) -> list[str]:
    """Give conda-forge's compilers their usual names, and the two files that they lack."""
    if not stack.has_compilers:
        return []
    lines = [_LINK, f"cd {prefix}"]
    for tool, names in (("gcc", "gcc cc"), ("g++", "g++ c++")):
        lines.append(f"for name in {names}; do link $(ls $PWD/bin/{_TARGET}-{tool} | head -1) dlstack/bin/$name; done")
    if not at_least(stack.python, "3.9"):
        header = "link $PWD/include/crypt.h $folder/crypt.h; [ -e $folder/crypt.h ] || touch $folder/crypt.h"
        lines.append(f"for folder in {_TARGET}/sysroot/usr/include; do {header}; done")
    stub = "dlstack/bin/gcc -shared -nostdlib -Wl,-soname,libcuda.so.1 -x c /dev/null -o $folder/libcuda.so"
    return [*lines, f"for folder in {_TARGET}/sysroot/usr/lib64; do [ -e $folder/libcuda.so ] || {stub}; done"]


def library_lines(stack: Portable, prefix: str) -> list[str]:
    """Link into one folder what the loader must find. ENV can name no folder that only the build discovers."""
    site = site_packages(stack, prefix)
    wanted = [
        CUDA_LIBRARY,
        r"lib(torch|c10).*\.so",
        *([r"lib(stdc\+\+|gcc_s)\.so\.\d+$"] if stack.has_compilers else []),
    ]
    is_wanted, is_cudas = (f"grep -P {shlex.quote(f'^({own})')}" for own in ("|".join(wanted), CUDA_LIBRARY))
    true_name = f"name=$(basename $file | {is_cudas} | sed -E 's/-[0-9a-f]{{8}}[.]so/.so/')"
    both_names = "link $file dlstack/lib/$name; link $file dlstack/lib/${name%%.so*}.so"
    lines = [
        *(_LINK, f"cd {prefix}", f"site={site}", "mkdir -p dlstack/lib"),
        "for file in $site/nvidia/*/lib/lib*.so*; do link $file dlstack/lib/${file##*/}; done",
        f"for name in $(ls lib | {is_wanted}); do link $PWD/lib/$name dlstack/lib/$name; done",
        "if ls lib | grep -q '^libcusolver[.]so[.]'; then link $PWD/lib/libgomp.so.1 dlstack/lib/libgomp.so.1; fi",
        "for file in $site/torch/lib/lib*.so.* $site/nvidia/*/lib/lib*.so.*",
        f"do {true_name}",
        f'[ -z "$name" ] || {{ {both_names}; }}; done',
    ]
    if stack.lends_libraries:
        lacking = (
            f"[ -e /usr/lib/{PLATFORM.machine}-linux-gnu/$name ] || [ -e /lib/{PLATFORM.machine}-linux-gnu/$name ]"
        )
        lines.append(r"for name in $(ls lib | grep -P '^lib.*\.so\.\d+$')")
        lines.append(f"do {lacking} || link $PWD/lib/$name dlstack/lib/$name; done")
    if stack.nvcc and not stack.runfiles:
        target = f"targets/{PLATFORM.machine}-linux"
        lines += [
            "for name in bin nvvm targets; do link $PWD/$name dlstack/cuda/$name; done",
            f"link $PWD/{target}/include dlstack/cuda/include; link $PWD/{target}/lib dlstack/cuda/lib64",
            "for file in $site/nvidia/*/include/[!_]*; do link $file dlstack/cuda/include/${file##*/}; done",
            "for file in $site/nvidia/*/lib/lib*.so.*; do name=${file##*/}",
            "link $file dlstack/cuda/lib64/$name; link $file dlstack/cuda/lib64/${name%%.so*}.so; done",
            f"for name in $(ls {target}/lib | {is_cudas}); do link $PWD/{target}/lib/$name dlstack/lib/$name; done",
        ]
    if stack.xla:
        libdevice = "nvvm/libdevice/libdevice.10.bc"
        lines += [
            f"link $PWD/lib/libdevice.10.bc dlstack/xla/{libdevice}",
            f"for folder in $site/nvidia/* $PWD/dlstack/cuda; do for name in bin/ptxas bin/nvlink {libdevice}",
            "do link $folder/$name dlstack/xla/$name; done; done",
        ]
    return lines
