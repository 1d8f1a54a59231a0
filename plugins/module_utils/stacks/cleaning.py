"""Finds what dlstack made and no longer needs, and deletes it."""

from __future__ import annotations

import contextlib
import os
import shutil
import stat
from collections import Counter
from pathlib import Path
from typing import Any, Iterator, Sequence

from ..common.commands import StepFailed
from ..common.file_locks import unless_held
from ..common.scratch import delete_orphans
from .cache_folders import BUILT, IN_USE, INSTALLERS, host_cache, is_ours, user_cache
from .store import Store
from .usage import users_of

_HEX = "[0-9a-f]"
# A user may well have a downloads/ or an archived/ there, so of those only what has the shape of ours is deleted.
HOST_CACHES = (
    *INSTALLERS,
    BUILT,
    "quirks",
    f"downloads/{_HEX * 16}",
    "archived/linux-64",
    "archived/noarch",
    "prefetch-????????",
)
BUNDLES = f"bundles/{_HEX * 16}"
CONTROLLER_CACHES = (
    *INSTALLERS,
    *("ca", "files", "uv-for-hosts", "python-3.*[0-9]", f"resolvers-{_HEX * 8}", f"decoder-{_HEX * 8}"),
)


def clean(home: Path, keep_previous: bool, pretend: bool) -> dict[str, Any]:
    """Delete caches and unused generations. Return `freed`, `user_files`, and `notices` on what had to stay."""
    stores = [Store(str(home), path.name) for path in sorted(home.glob("stacks/*")) if Store.is_stack_folder(path)]
    notices: list[str] = []
    old, is_building = _old_generations(stores, keep_previous, notices)
    with contextlib.ExitStack() as locks:
        caches = [] if is_building else _idle_caches(home, locks, notices)
        freed = _sizes([*(generation for _, generation in old), *caches])
        if not pretend:
            # First, as on a full disk even a lock file may need room.
            for folder in caches:
                shutil.rmtree(folder)
            delete_scratch_folders(home)
    for store, generation in old:
        try:
            if pretend:
                store.user_files += store.files_at_stake([generation], thorough=True)
            else:
                store.drop(generation)
        except (StepFailed, OSError) as error:
            notices.append(f"{generation} stays: {str(error).rstrip('.')}.")
            freed = [row for row in freed if row["path"] != str(generation)]
    user_files = [item for store in stores for item in store.user_files]
    return {"freed": freed, "user_files": user_files, "notices": notices, "changed": bool(freed)}


def delete_scratch_folders(home: Path, *other_places: Path) -> None:
    """Delete those that killed commands have left."""
    for parent in (None, "/var/tmp", host_cache(home), user_cache(), user_cache() / "files", *other_places):
        delete_orphans(parent)


def _old_generations(
    stores: Sequence[Store], keep_previous: bool, notices: list[str]
) -> tuple[list[tuple[Store, Path]], bool]:
    """Return the generations that can go, and whether any is being built."""
    old, is_building = [], False
    for store in stores:
        for generation in store.generations():
            if generation == store.current or (keep_previous and generation == store.previous):
                continue
            if store.is_building(generation):
                is_building = True
                notices.append(f"{generation} is being built, so it and the caches stay.")
                continue
            with users_of(generation) as users:
                if users:
                    notices.append(f"{generation} stays: it is in use by {users}.")
                else:
                    old.append((store, generation))
    return old, is_building


def _idle_caches(home: Path, locks: contextlib.ExitStack, notices: list[str]) -> list[Path]:
    """Return the folders of our caches that no run is using. `locks` then makes new runs wait."""
    on_host, on_controller = host_cache(home), user_cache()
    found = {
        on_host: [*_folders(on_host, HOST_CACHES), *_folders(home / "cache", [BUNDLES])],
        on_controller: _folders(on_controller, CONTROLLER_CACHES),
    }
    idle = []
    for cache, folders in found.items():
        if not is_ours(cache):
            usual = home / "cache" if cache == on_host else cache
            if usual.is_dir():
                notices.append(f"{usual} stays: dlstack did not make it.")
        elif locks.enter_context(unless_held(cache / IN_USE)):
            idle += folders
        else:
            notices.append(f"{cache} stays: another run is using it.")
    return idle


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
        for name in (*folders, *files):
            with contextlib.suppress(FileNotFoundError):
                yield os.lstat(os.path.join(parent, name))
