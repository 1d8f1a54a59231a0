"""Lets old libraries load under glibc 2.41, which refuses one that asks for an executable stack."""

from __future__ import annotations

import os
import shutil
import struct
from pathlib import Path

from .manifest import site_packages

_ELF_64_LITTLE_ENDIAN = b"\x7fELF\x02\x01"
_PT_GNU_STACK, _PF_X = 0x6474E551, 1


def clear_executable_stacks(generation: Path) -> list[str]:
    """Clear the flag in each library that has it, and return their paths within the generation."""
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
    """Return the offset of the flags that ask for an executable stack, or None if the library does not ask."""
    with library.open("rb") as file:
        header = file.read(64)
        if len(header) < 64 or not header.startswith(_ELF_64_LITTLE_ENDIAN):
            return None
        table, entry_size, count = struct.unpack_from("<Q14xHH", header, 32)
        for offset in range(table, table + entry_size * count, entry_size or 1):
            file.seek(offset)
            kind, flags = struct.unpack("<II", file.read(8).ljust(8, b"\0"))
            if kind == _PT_GNU_STACK and flags & _PF_X:
                return offset + 4
    return None
