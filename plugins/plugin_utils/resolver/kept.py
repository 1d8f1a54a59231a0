"""Files and folders that the controller makes once, and makes anew when anything has changed them."""

from __future__ import annotations

import contextlib
import os
import shutil
from collections.abc import Callable
from pathlib import Path

from ...module_utils.common.file_locks import locked
from ...module_utils.common.hashes import key_of


def kept(path: Path, make: Callable[[], object]) -> Path:
    """Return `path`, after calling `make` to create it if it is missing, changed or was left half made."""
    seal = path.with_name(f".{path.name}.seal")
    with locked(path.with_name(f".{path.name}.lock")):
        with contextlib.suppress(OSError):
            if seal.read_bytes() == _fingerprint(path):
                return path
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
        make()
        seal.write_bytes(_fingerprint(path))
    return path


def _fingerprint(path: Path) -> bytes:
    inside = (os.path.join(folder, name) for folder, _, names in os.walk(path) for name in names)
    files = sorted(file for file in inside if not file.endswith(".pyc")) or [str(path)]
    return key_of([(file, (status := os.lstat(file)).st_size, status.st_mtime_ns) for file in files]).encode()
