"""Copies files from one generation to another."""

from __future__ import annotations

import contextlib
import os
import posixpath
import shutil
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Iterable

from .independence import LARGE, write_like

_COPIERS = 2


class Copier:
    """It changes the one generation's name to the other's. Both are as long, so binaries stay whole.

    Large binaries are shared, but for those `with_prefix`.
    """

    def __init__(self, old: Path, new: Path, with_prefix: set[str]) -> None:
        self.old, self.new, self.with_prefix = os.path.join(old, ""), os.path.join(new, ""), with_prefix
        self._true_old = os.path.join(os.path.realpath(old), "")
        self.old_name, self.new_name = (os.fsencode(f"/{own.name}") for own in (old, new))

    def copy(self, paths: Iterable[str]) -> set[str]:
        """Return the files that named the old generation."""
        paths = list(paths)
        true_folders = {folder: self._true_folder(folder) for folder in set(map(posixpath.dirname, paths))}
        folders: dict[str, set[str]] = {}
        true_paths = {}
        for path in paths:
            folder, _, name = path.rpartition("/")
            if (true := true_folders[folder]) is not None:
                true_paths[path] = f"{true}/{name}" if true else name
                folders.setdefault(true, set()).add(true_paths[path])
        self.with_prefix = {true_paths[path] for path in self.with_prefix if path in true_paths}
        for folder in sorted(folders):
            os.makedirs(self.new + folder, exist_ok=True)
        with ThreadPoolExecutor(_COPIERS) as pool:
            rewritten = {path for own in pool.map(self._copy_folder, folders, folders.values()) for path in own}
        return {path for path, true in true_paths.items() if true in rewritten}

    def _true_folder(self, folder: str) -> str | None:
        """A package may list a file by way of another's link to a folder. Return None for one not to copy from."""
        if folder.endswith("__pycache__") or folder.startswith(("/", "..")) or not os.path.isdir(self.old + folder):
            return None
        true = os.path.join(os.path.realpath(self.old + folder), "")
        return true[len(self._true_old) : -1] if true.startswith(self._true_old) else folder

    def _copy_folder(self, folder: str, paths: set[str]) -> list[str]:
        rewritten = [path for path in paths if self._copy(path)]
        # Python replaces bytecode and never writes into it, and it mends the paths in it as it loads.
        with contextlib.suppress(OSError):
            names = os.listdir(f"{self.old}{folder}/__pycache__")
            os.mkdir(f"{self.new}{folder}/__pycache__")
            for name in names:
                os.link(f"{self.old}{folder}/__pycache__/{name}", f"{self.new}{folder}/__pycache__/{name}")
        return rewritten

    def _copy(self, path: str) -> bool:
        source, target = self.old + path, self.new + path
        try:
            status = os.lstat(source)
        except FileNotFoundError:
            return False  # Its package lists a file that it never had.
        if stat.S_ISLNK(status.st_mode):
            os.symlink(os.fsencode(os.readlink(source)).replace(self.old_name, self.new_name), os.fsencode(target))
            return False
        if stat.S_ISDIR(status.st_mode):
            os.makedirs(target, exist_ok=True)
            return False
        with open(source, "rb", buffering=0) as file:
            content = file.read(min(status.st_size, LARGE))
            if status.st_size >= LARGE:
                if b"\0" in content and path not in self.with_prefix:
                    _share(source, target)
                    return False
                content += file.readall()
        names_the_old = self.old_name in content
        write_like(target, content.replace(self.old_name, self.new_name) if names_the_old else content, status)
        if names_the_old:
            os.utime(target)  # Else its bytecode would pass for fresh.
        return names_the_old


def _share(source: str, target: str) -> None:
    try:
        os.link(source, target)
    except OSError:
        shutil.copy2(source, target)  # Some file systems have no hard links.
