"""Tells whether a generation is in use. Its launcher holds a lock, which every job inherits."""

from __future__ import annotations

import contextlib
import os
from pathlib import Path
from typing import Iterator

from ..common.file_locks import unless_held
from ..facts.files import read
from ..facts.places import lock_path

_MOST_NAMED = 3


def lock_of(generation: Path) -> Path:
    return Path(lock_path(str(generation)))


@contextlib.contextmanager
def users_of(generation: Path) -> Iterator[str | None]:
    """Give who uses the generation, in words. If nobody does, give None, and make new jobs wait meanwhile."""
    with unless_held(lock_of(generation)) as is_free:
        processes = _processes_in(generation)
        if len(processes) > _MOST_NAMED:
            processes[_MOST_NAMED:] = [f"{len(processes) - _MOST_NAMED} more"]
        yield ", ".join(processes) or (None if is_free else "a run of dlstack, or a job on another node or in a shell")


def _processes_in(generation: Path) -> list[str]:
    """Return this node's processes that run one of its programs, or that its launcher started.

    They give the lock's holders their names. And some hold no lock: an IDE starts bin/python by itself, and the
    launchers that 0.1.0 wrote take none.
    """
    programs = os.path.join(os.path.realpath(generation), "")
    launched = os.fsencode(f"\0DLSTACK_PREFIX={generation}\0")
    found = []
    for process in sorted(Path("/proc").glob("[0-9]*"), key=lambda path: int(path.name)):
        with contextlib.suppress(OSError):
            runs_from_it = os.readlink(process / "exe").startswith(programs)
            if runs_from_it or launched in b"\0" + (process / "environ").read_bytes():
                found.append(f"{read(str(process), 'comm')} (process {process.name})")
    return found
