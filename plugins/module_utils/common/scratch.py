"""Temporary folders that do not pile up after a kill: each is marked and held, and the next one deletes the orphans."""

from __future__ import annotations

import contextlib
import os
import shutil
import tempfile
from pathlib import Path
from typing import Iterator

from .file_locks import held, unless_held

_PREFIXES = ("dlstack-", ".dlstack-")
_MARK = ".dlstack-scratch"


@contextlib.contextmanager
def scratch_folder(parent: str | Path | None = None, hidden: bool = False) -> Iterator[Path]:
    """Give a private folder in `parent`, or else in the system's temporary folder, and delete it afterwards."""
    delete_orphans(parent or tempfile.gettempdir())
    folder = Path(tempfile.mkdtemp(prefix=_PREFIXES[hidden], dir=parent))
    try:
        # The mark gets its name once it is held, so that no other process takes the folder for an orphan.
        with held(folder / "new"):
            (folder / "new").rename(folder / _MARK)
            yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def delete_orphans(parent: str | Path | None = None) -> None:
    """Delete this user's scratch folders whose process is gone."""
    for prefix in _PREFIXES:
        # Not gettempdir(), which fails on a full disk.
        for folder in Path(parent or os.environ.get("TMPDIR") or "/tmp").glob(f"{prefix}*"):
            with contextlib.suppress(OSError):
                if folder.lstat().st_uid == os.geteuid() and (folder / _MARK).is_file():
                    _delete_unless_held(folder)


def _delete_unless_held(folder: Path) -> None:
    with unless_held(folder / _MARK) as is_free:
        if is_free:
            shutil.rmtree(folder, ignore_errors=True)
