"""Finds what a user has added to a generation, or edited in it."""

from __future__ import annotations

import os
import posixpath
import re
from pathlib import Path
from typing import Any, Iterator, NamedTuple

from ..common.commands import StepFailed
from ..facts.files import read_bytes
from ..facts.places import ACTIVATE, LAUNCHER, RECORD
from .independence import LARGE
from .integrity import OWN, changed_since_the_build, damaged_files
from .manifest import FOLDER, LINK, RecordedFile, conda_files, conda_records, distributions, leaves, wheel_files
from .record import KERNEL_SETTINGS, PIP_SETTINGS, read_record, written_files

HANDED_ON = "dlstack/handed-on.json"
MOUNTS = "/proc/self/mounts"
_SETTINGS = (LAUNCHER, ACTIVATE, "dlstack/constraints.txt", PIP_SETTINGS, KERNEL_SETTINGS)
_WITHOUT_A_RECORD: dict[str, Any] = {"time": 0, "own_files": [], "excused": []}


class UserFile(NamedTuple):
    path: str  # within the generation
    kind: str  # "added", "edited", or "package" for a file of a package that was installed by hand
    item: str  # what a summary calls it: its path, the folder that was added, or the package and its version


class Contents:
    """Whose each file of a generation is."""

    def __init__(self, generation: Path) -> None:
        self.generation = generation
        self._record = read_record(generation)
        self._inventory = self._record["inventory"] if self._record else _WITHOUT_A_RECORD
        self._conda, self._wheels = conda_records(generation), distributions(generation)
        self._lists = {
            **{f"{name} {row.get('version')} (conda)": [*conda_files(row)] for name, row in self._conda.items()},
            **{f"{name} {found.version}": [*wheel_files(found, generation)] for name, found in self._wheels.items()},
        }
        self._installed = {path for files in self._lists.values() for path, _, _ in files}
        self._installed.update(self._inventory["own_files"], written_files(self._inventory), [RECORD, HANDED_ON])
        self._installed.update(path for path in _SETTINGS if path != KERNEL_SETTINGS or self._has_kernel_settings())
        self._folders = {"", "conda-meta"}
        for folder in {posixpath.dirname(path) for path in self._installed}:
            while folder not in self._folders:
                self._folders.add(folder)
                folder = posixpath.dirname(folder)

    def is_installed(self, path: str) -> bool:
        """Whether a package or dlstack put that file or folder there."""
        return path in self._installed or path in self._folders

    def has_package(self, package: str) -> bool:
        return package in self._lists

    def can_be_installed_again(self, package: str) -> bool:
        found = self._wheels.get(package.partition(" ")[0])
        return package.endswith("(conda)") or bool(found and found.is_from_an_index)

    def user_files(self, thorough: bool = False, successor: Path | None = None) -> list[UserFile]:
        """Return the user's files. Unless `thorough`, edits are looked for only in files whose times have changed.

        A file that is one with the `successor`'s is not read, as it cannot be lost.
        """
        _refuse_mounts(self.generation)
        present = set(leaves(self.generation))
        edited = present.intersection(self._edited())
        edited.update(self._edited_unseen(successor) if thorough else ())
        found = {path: UserFile(path, "package", name) for name in self._by_hand() for path, _, _ in self._lists[name]}
        found.update((path, UserFile(path, "edited", path)) for path in edited)
        for path in present:
            if not self.is_installed(path) and not self._is_left_by_an_installer(path):
                found[path] = UserFile(path, "added", self._added_as(path))
        return [found[path] for path in sorted(present.intersection(found))]

    def _edited_unseen(self, successor: Path | None) -> Iterator[str]:
        """Yield the large files that differ. A small one's ctime tells of any edit, but each new link moves theirs."""

        def may_be_lost(file: RecordedFile) -> bool:
            path, size, digest = file
            if digest in (None, LINK, FOLDER) or (size is not None and size < LARGE):
                return False
            try:
                status = os.lstat(self.generation / path)
            except OSError:
                return False
            there = successor and os.path.exists(successor / path) and os.lstat(successor / path)
            return not (there and os.path.samestat(status, there))

        suspects = {file[0] for files in self._lists.values() for file in files if may_be_lost(file)}
        # With every owner's record of each, as packages may overwrite one another's files.
        lists = [(name, [file for file in files if file[0] in suspects]) for name, files in self._lists.items()]
        for paths in changed_since_the_build(self.generation, lists, self._inventory, thorough=True).values():
            yield from (path for path in paths if os.path.lexists(self.generation / path))

    def _edited(self) -> Iterator[str]:
        for paths in changed_since_the_build(self.generation, self._lists.items(), self._inventory, False).values():
            yield from paths
        written = written_files(self._inventory)
        unlisted: list[RecordedFile] = [written[path] for path in written if path not in self._inventory["excused"]]
        yield from damaged_files(self.generation, [(OWN, unlisted)], self._inventory["time"]).get(OWN, ())
        # 0.1.0 recorded no hashes of these.
        for path in {*_SETTINGS, *self._inventory["own_files"], *self._inventory["excused"]} - written.keys():
            file = self.generation / path
            if self._record and file.is_file() and file.lstat().st_mtime > self._inventory["time"]:
                yield path

    def _by_hand(self) -> Iterator[str]:
        """Yield the packages that dlstack did not install, or not in that version or from that place."""
        record = self._record
        locked = {(row["name"], row["version"]) for row in record["lock"]["conda"]} if record else set()
        for name, row in self._conda.items():
            if record and (name, row.get("version")) not in locked:
                yield f"{name} {row.get('version')} (conda)"
        for name, found in self._wheels.items():
            is_other = record and self._inventory["distributions"].get(name) != found.version
            if is_other or (not found.is_from_an_index and found.info.stat().st_mtime > self._inventory["time"]):
                yield f"{name} {found.version}"

    def _has_kernel_settings(self) -> bool:
        return bool(self._record and self._record["recipe"].get("python") == "3.5")

    def _is_left_by_an_installer(self, path: str) -> bool:
        file = self.generation / path
        if file.is_symlink():
            # 0.1.0 did not record the links that it laid in the toolkit's folders.
            return "written" not in self._inventory and file.lstat().st_mtime <= self._inventory["time"]
        # Wheels bring empty folders that they do not list, and pip leaves some behind.
        return "/site-packages/" in path and file.is_dir()

    def _added_as(self, path: str) -> str:
        """Return the outermost folder around an added file that was added too, or else the file's own path."""
        item = path
        while posixpath.dirname(path) not in self._folders:
            path = posixpath.dirname(path)
            item = f"{path}/"
        return item


def _refuse_mounts(generation: Path) -> None:
    """What is mounted there belongs elsewhere: it is not to be copied, and deleting the generation would empty it."""
    inside = os.fsencode(os.path.join(os.path.realpath(generation), ""))
    for line in (read_bytes(MOUNTS) or b"").splitlines():
        # The kernel writes spaces and the like in octal.
        point = re.sub(rb"\\([0-7]{3})", lambda octal: bytes([int(octal[1], 8)]), line.split()[1])
        if point.startswith(inside):
            raise StepFailed(f"Something is mounted at {os.fsdecode(point)}. Unmount it first.")
