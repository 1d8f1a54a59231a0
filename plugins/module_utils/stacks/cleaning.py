"""Finds what dlstack made and no longer needs, and deletes it."""

from __future__ import annotations

import os
import shutil
import stat
from collections import Counter
from pathlib import Path
from typing import Any, Iterator, Sequence

from ..common.file_locks import locked
from .store import Store, in_use, user_cache

HOST_CACHES = ("uv", "pip", "conda", "downloads", "archived", "bundles", "prefetch-*")
CONTROLLER_CACHES = (
    "uv",
    "pip",
    "conda",
    "ca",
    "files",
    "uv-for-hosts",
    "python-3.*[0-9]",
    "resolvers-" + "[0-9a-f]" * 8,
)


def clean(home: Path, keep_previous: bool, pretend: bool) -> dict[str, Any]:
    """Delete caches and unused generations. Return `freed`, `changed`, and `notices` on what had to stay."""
    stores = [Store(str(home), path.name) for path in sorted(home.glob("stacks/*")) if Store.is_stack_folder(path)]
    idle = [
        (store, generation) for store in stores for generation in store.generations() if generation != store.current
    ]
    building = [generation for store, generation in idle if store.is_building(generation)]
    running = [generation for _, generation in idle if generation not in building and in_use(generation)]
    old = [
        (store, generation)
        for store, generation in idle
        if generation not in (*building, *running) and not (keep_previous and generation == store.previous)
    ]
    caches = [] if building else [*_folders(home / "cache", HOST_CACHES), *_folders(user_cache(), CONTROLLER_CACHES)]
    freed = _sizes([*(generation for _, generation in old), *caches])
    if not pretend:
        # First, as on a full disk even a lock file may need room.
        for folder in caches:
            shutil.rmtree(folder)
        for store, generation in old:
            with locked(home / ".lock"):
                store.drop(generation)
    spared = [f"{generation} is being built, so it and the caches stay." for generation in building]
    spared += [f"{generation} stays: a process runs from it." for generation in running]
    return {"freed": freed, "notices": spared, "changed": bool(freed)}


def _folders(parent: Path, patterns: Sequence[str]) -> list[Path]:
    """Return the folders that match. A link is left out: the user put it there to keep a cache elsewhere."""
    found = (path for pattern in patterns for path in sorted(parent.glob(pattern)))
    return [path for path in found if path.is_dir() and not path.is_symlink()]


def _sizes(folders: Sequence[Path]) -> list[dict[str, Any]]:
    """Return the bytes that deleting each folder frees. A file frees its space only with its last hard link."""
    seen: Counter[tuple[int, int]] = Counter()
    rows = []
    for folder in folders:
        size = 0
        for status in _files(folder):
            seen[status.st_dev, status.st_ino] += 1
            if stat.S_ISDIR(status.st_mode) or seen[status.st_dev, status.st_ino] == status.st_nlink:
                size += status.st_blocks * 512
        rows.append({"path": str(folder), "bytes": size})
    return rows


def _files(folder: Path) -> Iterator[os.stat_result]:
    for parent, folders, files in os.walk(folder):
        yield from (os.lstat(os.path.join(parent, name)) for name in (*folders, *files))
