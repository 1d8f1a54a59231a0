"""Lays out the source of a package in a scratch folder, so that its build writes nothing anywhere else."""

from __future__ import annotations

import os
import re
import shutil
from pathlib import Path

from ..common.commands import Shell, StepFailed
from ..projects.files import list_files

# A build may rewrite files of code. Data is only linked.
_LARGEST_COPIED = 2_000_000
_DATA = (".jpg", ".jpeg", ".png", ".gif", ".wav", ".mp3", ".mp4", ".npy", ".npz", ".pt", ".pth", ".pkl", ".ipynb")


def copy_of(root: Path, path: str, scratch: Path) -> Path:
    """Return a copy of a folder of the project. The folders above it hold links, as a build may read ../README.md."""
    folder = Path(os.path.normpath(root / path))
    if not folder.is_dir():
        raise StepFailed(f"The project's folder {folder} is gone.")
    top = Path(os.path.commonpath([root, folder]))
    above, copy = top, scratch / (top.name or "project")
    for part in folder.relative_to(top).parts:
        copy.mkdir(parents=True)
        for other in (other for other in above.iterdir() if other.name != part):
            (copy / other.name).symlink_to(other)
        above, copy = above / part, copy / part
    for name in (name for name in list_files(folder).paths if not name.startswith(("build/", "dist/"))):
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        if (
            name.endswith(_DATA)
            or (folder / name).stat().st_size > _LARGEST_COPIED
            or not os.access(folder / name, os.R_OK)
        ):
            (copy / name).symlink_to(folder / name)
        else:
            shutil.copy(folder / name, copy / name)
            (copy / name).chmod((copy / name).stat().st_mode | 0o200)
    if (folder / ".git").exists():
        (copy / ".git").symlink_to(folder / ".git")  # Many take their version from it.
    return copy


def checkout_of(url: str, archive: Path | None, scratch: Path, shell: Shell) -> Path:
    """Return the package's folder in a checkout of `git+URL@COMMIT`, or in the archive that a bundle has of it."""
    address, _, fragment = url.partition("#")
    repository, _, commit = address[len("git+") :].rpartition("@")
    if archive:
        shutil.unpack_archive(archive, scratch, "gztar")
        (top,) = scratch.iterdir()
    else:
        top = scratch / "checkout"
        top.mkdir(parents=True)
        for step in (
            ["init", "--quiet"],
            ["remote", "add", "--", "origin", os.path.expandvars(repository)],
            ["fetch", "--quiet", "--tags", "origin", commit],
            ["checkout", "--quiet", commit],
            ["submodule", "--quiet", "update", "--init", "--recursive"],
        ):
            if not shutil.which("git"):
                raise StepFailed("Git executable not found")
            shell.run(["git", *step], top, None, GIT_TERMINAL_PROMPT="0")
    subdirectory = re.search(r"subdirectory=([^&]*)", fragment)
    return top / subdirectory[1] if subdirectory else top
