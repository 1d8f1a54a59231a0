"""Starts a generation as a copy of the current one, so that only the wheels that differ have to be installed."""

from __future__ import annotations

import contextlib
import os
import posixpath
import shutil
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Any, Iterable, Mapping

from .build_keys import made_from
from .independence import LARGE, write_like
from .manifest import FOLDER, LINK, RecordedFile, conda_files, conda_records, distributions, wheel_files
from .record import written_files

if TYPE_CHECKING:
    from ...plugin_utils.model.stack import Stack

_COPIERS = 2


class Reuse:
    """`old` must be whole: its files are taken on trust."""

    def __init__(self, old: Path, record: Mapping[str, Any], stack: Stack) -> None:
        self.old, self.record = old, record
        self._conda = {
            file[0]: file for own in conda_records(old).values() if _is_locked(own, stack) for file in conda_files(own)
        }
        packages = distributions(old)
        lists = {name: {file[0] for file in wheel_files(own, old)} for name, own in packages.items()}
        same = {
            name
            for name in _same_wheels(record, stack)
            if name in packages and packages[name].info.stat().st_mtime <= record["inventory"]["time"]
        }
        # Packages may overwrite one another's files, and then what is there may not be the kept one's.
        leaving = {path for name, paths in lists.items() if name not in same for path in paths}
        self.is_possible = leaving.isdisjoint(self._conda)
        self.kept = {name for name in same if leaving.isdisjoint(lists[name])}
        self.paths = {*self._conda, *(path for name in self.kept for path in lists[name])}

    @staticmethod
    def suits(record: Mapping[str, Any], stack: Stack) -> bool:
        """Python 3.5's pip belongs to both halves, and 0.1.0 did not record all that it wrote."""
        is_plain = stack["recipe"]["python"] != "3.5" and "written" in record["inventory"]
        recipes = (record["recipe"], stack["recipe"])
        return (
            is_plain
            and record["lock"]["conda"] == stack["lock"]["conda"]
            and not any(own["runfiles"] for own in recipes)
        )

    def copy_to(self, new: Path) -> tuple[list[str], list[RecordedFile]]:
        """Return the files that differ from their packages' lists, and the records that still hold for some of them."""
        inventory = self.record["inventory"]
        written = written_files(inventory)
        scripts_made = [path for path, (_, _, digest) in written.items() if self._is_from_a_conda_script(path, digest)]
        # conda knows no size for a file into which it has pasted the prefix.
        with_prefix = {path for path, size, digest in self._conda.values() if size is None and digest}
        copier = _Copier(self.old, new, with_prefix)
        records = [f"conda-meta/{path.name}" for path in self.old.glob("conda-meta/*") if self._is_conda_record(path)]
        rewritten = copier.copy([*self.paths, *scripts_made, *records])
        excused = [path for path in inventory["excused"] if path in self.paths and path not in rewritten]
        return [*excused, *sorted(self.paths & rewritten)], [written[path] for path in excused if path in written]

    def difference(self, new: Path, stack: Stack) -> dict[str, list[str]]:
        """Return the inventory's `differs`, the wheels that are new, other or gone, if all else is proven already."""
        before, after = self.record["recipe"], stack["recipe"]
        wheels = {row["name"] for lock in (self.record["lock"], stack["lock"]) for row in lock["wheels"]} - self.kept
        paths = {
            file[0] for name, own in distributions(new).items() if name in wheels for file in wheel_files(own, new)
        }
        # A .pth file runs in every Python.
        reaches_further = not paths.isdisjoint(self.paths) or any(path.endswith(".pth") for path in paths)
        is_same_base = all(before.get(key) == after.get(key) for key in ("pins", "nvcc", "archs", "xla"))
        is_proven = self.record.get("proven") and self.record["target"] == stack["target"]
        return {"differs": sorted(wheels)} if is_proven and is_same_base and not reaches_further else {}

    def _is_from_a_conda_script(self, path: str, digest: str | None) -> bool:
        """Some packages make files as they are linked. dlstack's own are made anew."""
        inventory = self.record["inventory"]
        if path in self.paths or path in inventory["excused"] or path in inventory["own_files"]:
            return False
        target = os.readlink(self.old / path) if digest == LINK and (self.old / path).is_symlink() else ""
        return "/site-packages/" not in f"{path} {target}" and os.path.lexists(self.old / path) and digest != FOLDER

    def _is_conda_record(self, path: Path) -> bool:
        locked = (row["file"].rpartition("/")[2] for row in self.record["lock"]["conda"])
        return path.name == "history" or any(name.startswith(f"{path.stem}.") for name in locked)


def _is_locked(package: Mapping[str, Any], stack: Stack) -> bool:
    return any(row["name"] == package["name"] for row in stack["lock"]["conda"])


def _same_wheels(record: Mapping[str, Any], stack: Stack) -> list[str]:
    def keys(own: Mapping[str, Any]) -> dict[str, Any]:
        rows = own["lock"]["wheels"]
        return {row["name"]: [row, "extension" in row and made_from(row, own["lock"], own["recipe"])] for row in rows}

    before = keys(record)
    return [name for name, key in keys(stack).items() if before.get(name) == key]


class _Copier:
    """Copies files, with one generation's name changed to the other's. Both are as long, so binaries stay whole."""

    def __init__(self, old: Path, new: Path, with_prefix: set[str]) -> None:
        self.old, self.new, self.with_prefix = os.path.join(old, ""), os.path.join(new, ""), with_prefix
        self.old_name, self.new_name = (os.fsencode(f"/{own.name}") for own in (old, new))

    def copy(self, paths: Iterable[str]) -> set[str]:
        """Return the files that named the old generation."""
        folders: dict[str, list[str]] = {}
        for path in dict.fromkeys(paths):
            folder = posixpath.dirname(path)
            if not folder.endswith("__pycache__") and not path.startswith(("/", "../")):
                folders.setdefault(folder, []).append(path)
        for folder in sorted(folders):
            os.makedirs(self.new + folder, exist_ok=True)
        with ThreadPoolExecutor(_COPIERS) as pool:
            return {path for paths in pool.map(self._copy_folder, folders, folders.values()) for path in paths}

    def _copy_folder(self, folder: str, paths: list[str]) -> list[str]:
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
