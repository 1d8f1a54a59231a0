"""Locks on files. The kernel releases one when its last holder ends, and a shared file system shows it on all nodes."""

from __future__ import annotations

import contextlib
import fcntl
import os
from pathlib import Path
from typing import Iterator


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """Let one process at a time in."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


def hold(path: Path) -> int:
    """Say that what the file stands for is in use, until the returned descriptor is closed. Many may hold one file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(path, os.O_RDONLY | os.O_CREAT, 0o666)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_SH)
    except BaseException:
        os.close(descriptor)
        raise
    return descriptor


@contextlib.contextmanager
def held(path: Path) -> Iterator[None]:
    descriptor = hold(path)
    try:
        yield
    finally:
        os.close(descriptor)


@contextlib.contextmanager
def unless_held(path: Path) -> Iterator[bool]:
    """Give whether nobody holds the file and, if so, make newcomers wait. It writes nothing, so a full disk will do."""
    try:
        # NFS grants an exclusive lock only on a file that is open for writing.
        file = path.open("r+b" if os.access(path, os.W_OK) else "rb")
    except FileNotFoundError:
        file = None
    with file or contextlib.nullcontext():
        is_free = True
        try:
            if file:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            is_free = False
        yield is_free
