"""A bundle is a tar file of one folder: the lock first, then the contents of a cache, and last the mark `complete`."""

from __future__ import annotations

import tarfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...module_utils.common.file_locks import locked
from ...module_utils.common.hashes import key_of
from ..model.errors import BadInput

ROOT = "dlstack-bundle"
COMPLETE = "complete"
# Python has had filters since 3.11.4.
_ONLY_DATA: dict[str, Any] = {"filter": "data"} if hasattr(tarfile, "data_filter") else {}


@dataclass(frozen=True)
class Bundle:
    path: Path  # the tar file, or the folder that it unpacks to

    def folder_on_host(self, home: str) -> str:
        """Return where the unpacked bundle lies on a host."""
        if self.path.is_dir():
            return str(self.path)
        # The time counts too, so that a damaged copy is not taken for the good one that replaces it.
        status = self.path.stat()
        return f"{home}/cache/bundles/{key_of([status.st_size, status.st_mtime_ns])}/{ROOT}"

    def tools(self, scratch: Path) -> Path:
        """Return a folder that holds the bundle's tools/, which the controller pushes to hosts."""
        if self.path.is_dir():
            return self.path
        folder = scratch / ROOT
        with locked(scratch / "bundle.lock"):
            if not (folder / COMPLETE).exists():
                self._unpack_tools(scratch)
        if not (folder / COMPLETE).exists():
            raise BadInput(f"{self.path} is cut short. Copy the bundle again.")
        return folder

    def _unpack_tools(self, scratch: Path) -> None:
        try:
            with tarfile.open(self.path, "r:") as tar:
                for member in tar:
                    wanted = member.name.startswith(f"{ROOT}/tools/") or member.name == f"{ROOT}/{COMPLETE}"
                    if wanted and member.isfile() and ".." not in member.name:
                        tar.extract(member, scratch, set_attrs=False, **_ONLY_DATA)
        except tarfile.TarError:
            return  # The mark is then missing, which the caller reports.
