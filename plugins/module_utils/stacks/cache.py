"""The user's cache folder: all that a rebuild would download, as whole files.

It may be a Drive mount, so it uses no links, locks or execute bits, and a file is believed only if its hash is right.
"""

from __future__ import annotations

import contextlib
import filecmp
import os
import secrets
import shutil
from pathlib import Path

from ..common.commands import StepFailed
from ..common.hashes import sha256_of


class Cache:
    """Keeps one file under each key. With no folder, it finds nothing and keeps nothing.

    A bundle's cache is `sealed`: a file that it lacks is an error, and is not downloaded.
    """

    def __init__(self, folder: str | None, read_only: bool = False, sealed: bool = False) -> None:
        self.read_only, self.sealed = read_only or sealed, sealed
        self._found: dict[str, Path] = {}
        self.folder = Path(os.path.expanduser(folder)) if folder else None
        # If its parents were made too, a Drive that is not mounted would become a local folder, and be lost.
        if self.folder and not self.folder.parent.is_dir():
            raise StepFailed(f"The cache cannot be {folder}: there is no {self.folder.parent}. Is it mounted?")

    def __bool__(self) -> bool:
        return bool(self.folder)

    def find(self, key: str) -> Path | None:
        """Return the file kept under a key such as `wheels/numpy-HASH`, if it is whole."""
        with contextlib.suppress(OSError, ValueError):
            if self.folder and key not in self._found:
                digest, name = (self.folder / key / "sha256").read_text(encoding="utf-8").strip().split("  ", 1)
                file = self.folder / key / Path(name).name
                if sha256_of(file) == digest:
                    self._found[key] = file
        if self.sealed and key not in self._found:
            raise StepFailed(f"The bundle's {key} is missing or has the wrong sha256. Copy the bundle again.")
        return self._found.get(key)

    def keep(self, key: str, file: Path) -> bool:
        """Copy a file into the cache, and return whether anything was written."""
        if not self.folder or self.read_only:
            return False
        kept = self.find(key)
        if kept and filecmp.cmp(kept, file, shallow=False):
            return False
        self._found.pop(key, None)
        folder = self.folder / key
        folder.mkdir(parents=True, exist_ok=True)
        partial = folder / f"partial-{secrets.token_hex(4)}"
        try:
            shutil.copyfile(file, partial)
            os.replace(partial, folder / file.name)
        finally:
            partial.unlink(missing_ok=True)
        (folder / "sha256").write_text(f"{sha256_of(file)}  {file.name}\n", encoding="utf-8")
        return True
