"""Tells a wheel whose own list of files is wrong from one that was damaged in the cache, and is downloaded again."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Sequence

from ..common.hashes import key_of, sha256_of
from .host_tools import HostTools

if TYPE_CHECKING:
    from ...plugin_utils.model.stack import Wheel


class Quirks:
    def __init__(self, generation: Path, tools: HostTools) -> None:
        self.generation, self.since, self.folder = generation, tools.since, tools.installer_cache / "quirks"

    def explain(self, row: Wheel, paths: Sequence[str]) -> bool:
        """Tell whether the files that differ were unpacked by this build, or are as they were when one did so."""
        files = [self.generation / path for path in paths]
        are_new = all(file.is_file() and file.stat().st_mtime >= self.since for file in files)
        return are_new or self._mark(row, paths).exists()

    def note(self, row: Wheel, paths: Sequence[str]) -> None:
        self.folder.mkdir(exist_ok=True)
        self._mark(row, paths).touch()

    def _mark(self, row: Wheel, paths: Sequence[str]) -> Path:
        files = [self.generation / path for path in sorted(paths)]
        contents = [sha256_of(file) if file.is_file() else None for file in files]
        return self.folder / f"{row['name']}-{key_of([row['sha256'], sorted(paths), contents])}"
