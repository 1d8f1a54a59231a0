"""Makes the compilers that a generation has from conda-forge usable without conda's activation."""

from __future__ import annotations

import os
import shlex
from pathlib import Path

from ..common.commands import Shell
from .links import link
from .manifest import site_packages

_TARGET = "x86_64-conda*-linux-gnu"
_COMMAND_LINES = ("CC", "CXX", "CFLAGS", "CPPFLAGS", "LDFLAGS", "LDSHARED", "LDCXXSHARED")
# Python's own command line would link with the flags of the machine that Python was built on.
LINK_PLAINLY = {"LDSHARED": "gcc -pthread -shared", "LDCXXSHARED": "g++ -pthread -shared"}
_NAMES = {"gcc": "gcc", "cc": "gcc", "g++": "g++", "c++": "g++"}


def has_compilers(generation: Path) -> bool:
    return bool(_compiler(generation, "gcc") and _compiler(generation, "g++"))


def link_compilers(generation: Path) -> Path:
    """Give the compilers their usual names in one folder, and return it."""
    folder = generation / "dlstack/bin"
    for name, tool in _NAMES.items():
        if compiler := _compiler(generation, tool):
            link(folder / name, compiler)
    return folder


def compiler_command(generation: Path, tool: str) -> str:
    """Return the value for CC or CXX. Some programs split it into words and some do not, so it must be one word."""
    path, own = str(generation / "dlstack/bin" / tool), _compiler(generation, tool)
    return path if shlex.quote(path) == path or not own else own.name


def let_any_path_compile(generation: Path) -> list[str]:
    """Mend the command lines into which conda has pasted a path with a space or the like. Return the changed files."""
    if shlex.quote(str(generation)) == str(generation):
        return []
    new = {}
    for specs in generation.glob(f"lib/gcc/{_TARGET}/*/specs"):
        new[specs] = specs.read_bytes().replace(os.fsencode(generation / "lib"), b"%R/../../lib")  # %R: the sysroot
    for settings in site_packages(generation).parent.glob("_sysconfigdata*.py"):
        new[settings] = _with_quoted_path(settings.read_bytes(), str(generation))
    changed = [path for path, content in new.items() if content != path.read_bytes()]
    for path in changed:
        path.unlink()  # It may be linked to the cache's.
        path.write_bytes(new[path])
    return [os.path.relpath(path, generation) for path in changed]


def _with_quoted_path(settings: bytes, path: str) -> bytes:
    """Return Python's record of how it compiles, with the path quoted in each of the command lines."""
    if os.fsencode(path) not in settings:
        return settings
    values = f"{{name: value.replace({path!a}, {shlex.quote(path)!a}) for name, value in build_time_vars.items()"
    return settings + f"\nbuild_time_vars.update({values} if name in {_COMMAND_LINES!r}}})\n".encode()


def let_programs_link_to_the_driver(generation: Path, shell: Shell) -> None:
    """Put an empty libcuda.so where the linker looks last, and the loader never does.

    Triton links with -lcuda. These compilers do not search the host's folders, and many a container has only
    libcuda.so.1. What is linked to the empty library asks for that name when it is loaded.
    """
    gcc = _compiler(generation, "gcc")
    for folder in generation.glob(f"{_TARGET}/sysroot/usr/lib64"):
        if gcc and not os.path.lexists(folder / "libcuda.so"):
            empty = ["-shared", "-nostdlib", "-Wl,-soname,libcuda.so.1", "-x", "c", os.devnull]
            shell.run([gcc, *empty, "-o", folder / "libcuda.so"])


def let_python_h_compile(generation: Path) -> None:
    """Supply crypt.h, which Python.h includes up to 3.8 and these compilers' own headers lack."""
    if not any(b"<crypt.h>" in header.read_bytes() for header in generation.glob("include/python3*/Python.h")):
        return
    own = generation / "include/crypt.h"
    for folder in generation.glob(f"{_TARGET}/sysroot/usr/include"):
        if own.exists():
            link(folder / own.name, own)
        elif not os.path.lexists(folder / own.name):
            (folder / own.name).touch()  # Python's headers use nothing from it.


def _compiler(generation: Path, tool: str) -> Path | None:
    return min(generation.glob(f"bin/{_TARGET}-{tool}"), default=None)
