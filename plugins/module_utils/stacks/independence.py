"""Gives a generation its own copy of each file that people edit. The installers link them all from one cache."""

from __future__ import annotations

import os
import stat
from pathlib import Path

from .manifest import leaves

LARGE = 64 * 1024  # bytes; a binary file from this size on stays shared


def unshare(generation: Path) -> None:
    """Replace each hard link by a copy, but for large binary files. Reflinks are already independent."""
    root = os.path.join(generation, "")
    for path in leaves(generation):
        file = root + path
        status = os.lstat(file)
        if stat.S_ISREG(status.st_mode) and status.st_nlink > 1:
            _copy_unless_large_and_binary(file, status)


def _copy_unless_large_and_binary(file: str, status: os.stat_result) -> None:
    with open(file, "rb", buffering=0) as shared:
        start = shared.read(LARGE)
        if status.st_size < LARGE:
            os.unlink(file)
            write_like(file, start, status)
        elif b"\0" not in start:
            # Another thread may be hashing it, so it is never missing.
            write_like(f"{file}.dlstack~", start + shared.readall(), status)
            os.replace(f"{file}.dlstack~", file)


def write_like(file: str, content: bytes, like: os.stat_result) -> None:
    descriptor = os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    try:
        left = memoryview(content)
        while left:
            left = left[os.write(descriptor, left) :]
        os.fchmod(descriptor, stat.S_IMODE(like.st_mode))
        # Bytecode that came with a package is valid only for a source of the same time.
        os.utime(descriptor, ns=(like.st_atime_ns, like.st_mtime_ns))
    finally:
        os.close(descriptor)
