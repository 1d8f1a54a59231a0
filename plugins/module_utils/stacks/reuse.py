"""Starts a generation as a copy of the current one, so that only the wheels that differ have to be installed."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, Mapping

from .build_keys import made_from
from .copying import Copier
from .independence import LARGE
from .manifest import RecordedFile, conda_files, conda_records, distributions, wheel_files
from .record import written_files

if TYPE_CHECKING:
    from ...plugin_utils.model.stack import Stack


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
        gone = (path for name, paths in lists.items() if name not in self.kept for path in paths)
        self._packages_gone = set(map(_package_folder, gone)) - set(map(_package_folder, self.paths))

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
        """Return the files that differ from their packages' lists, and the records of the large ones among those."""
        inventory = self.record["inventory"]
        written = written_files(inventory)
        unlisted = [path for path in written if path not in self.paths and self._stays_unlisted(path)]
        # conda knows no size for a file into which it has pasted the prefix.
        with_prefix = {path for path, size, digest in self._conda.values() if size is None and digest}
        copier = Copier(self.old, new, with_prefix)
        records = [f"conda-meta/{path.name}" for path in self.old.glob("conda-meta/*") if self._is_conda_record(path)]
        rewritten = copier.copy([*self.paths, *unlisted, *records])
        excused = [path for path in inventory["excused"] if path in self.paths and path not in rewritten]
        large = [written[path] for path in excused if path in written and (written[path][1] or 0) >= LARGE]
        return [*excused, *sorted(self.paths & rewritten)], large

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

    def _stays_unlisted(self, path: str) -> bool:
        """Some packages leave files out of their lists. dlstack's own files and its links to wheels are made anew."""
        inventory, file = self.record["inventory"], self.old / path
        is_ours = path in inventory["own_files"] or (file.is_symlink() and "/site-packages/" in os.readlink(file))
        return not (is_ours or path in inventory["excused"] or _package_folder(path) in self._packages_gone)

    def _is_conda_record(self, path: Path) -> bool:
        locked = (row["file"].rpartition("/")[2] for row in self.record["lock"]["conda"])
        return path.name == "history" or any(name.startswith(f"{path.stem}.") for name in locked)


def _package_folder(path: str) -> str:
    """Return what lies directly in site-packages and holds the file, or else the file itself."""
    return path.partition("/site-packages/")[2].partition("/")[0] or path


def _is_locked(package: Mapping[str, Any], stack: Stack) -> bool:
    return any(row["name"] == package["name"] for row in stack["lock"]["conda"])


def _same_wheels(record: Mapping[str, Any], stack: Stack) -> list[str]:
    def keys(own: Mapping[str, Any]) -> dict[str, Any]:
        rows = own["lock"]["wheels"]
        return {row["name"]: [row, "extension" in row and made_from(row, own["lock"], own["recipe"])] for row in rows}

    before = keys(record)
    return [name for name, key in keys(stack).items() if before.get(name) == key]
