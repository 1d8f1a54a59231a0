"""Chooses and packs the files of a project that go to another host."""

from __future__ import annotations

import io
import json
import os
import tarfile
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from ....module_utils.projects.copies import SENT, state_of
from ....module_utils.projects.files import MAX_FILES, list_files
from ...model.errors import BadInput
from . import git

_MIB = 2**20
LARGEST_FILE, MOST_BYTES = 100 * _MIB, 2048 * _MIB


class Parcel(NamedTuple):
    files: dict[str, str]  # by path, as state_of gives them
    too_large: list[str]


def parcel_of(root: Path) -> Parcel:
    """Take what git does not ignore or, without git, all but hidden files, environments and data sets."""
    paths = git.tracked_files(root) or [path for path in list_files(root).paths if not Path(path).name.startswith(".")]
    sizes = {
        path: (root / path).lstat().st_size for path in paths if (root / path).is_file() or (root / path).is_symlink()
    }
    small = {path: size for path, size in sizes.items() if size <= LARGEST_FILE and path != SENT}
    if len(small) > MAX_FILES or sum(small.values()) > MOST_BYTES:
        raise BadInput(
            f"{root} is past the limit of {MAX_FILES:,} files or {MOST_BYTES // _MIB:,} MiB that go to another host. "
            "Have git ignore its data, and copy that yourself."
        )
    states = {path: state_of(root / path) for path in small}
    return Parcel(
        {path: state for path, state in states.items() if state}, [path for path in sizes if sizes[path] > LARGEST_FILE]
    )


def pack(root: Path, files: Mapping[str, str], there: Mapping[str, str], archive: Path) -> None:
    """Write the list, and then the files that differ from those that were sent before."""
    listing = json.dumps(files).encode()
    with tarfile.open(archive, "w:gz", compresslevel=1) as tar:
        first = tarfile.TarInfo(SENT)
        first.size = len(listing)
        tar.addfile(first, io.BytesIO(listing))
        for path in (path for path in files if there.get(path) != files[path]):
            tar.inodes.clear()  # type: ignore[attr-defined]  # Two names of one file go as two files.
            tar.add(os.path.join(root, path), path, recursive=False)
