"""Keeps a user's files when their generation goes out of use: they are carried over to the next one, or saved."""

from __future__ import annotations

import filecmp
import json
import os
import posixpath
import shutil
import tempfile
import time
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Iterable, Literal

from ..facts.files import read_json
from .manifest import site_packages
from .user_files import HANDED_ON, Contents, UserFile

if TYPE_CHECKING:
    from ...plugin_utils.model.stack import UserItem

    Fate = Literal["carried", "saved", "deleted"]


class Handover:
    """From one generation to its successor. With no successor, all can only be saved."""

    def __init__(self, generation: Path, successor: Path | None) -> None:
        self.generation, self.successor = generation, successor
        self._contents = Contents(generation)
        self._stack = generation.parent.name

    def carry_over(self) -> None:
        """Put the added files into a successor that is still being built, so that its checks see them."""
        for file in filter(self._fits_the_successor, self._contents.user_files()):
            self._carry(file)

    def complete(self) -> list[UserItem]:
        """Carry over what fits and save the rest, just before the successor takes over."""
        assert self.successor
        files = self._contents.user_files()
        carried = [file for file in files if self._fits_the_successor(file)]
        # After a rollback, the successor has earlier versions of these files.
        outdated = {self._there(file.path) for file in carried if not self._successor_has(file)}
        displaced: list[UserItem] = []
        if any(os.path.lexists(self.successor / path) for path in outdated):
            back = Handover(self.successor, self.generation)
            displaced = back.save([file for file in back.only_copies() if file.path in outdated])
        for file in carried:
            self._carry(file)
        saved = self.save([file for file in files if not self._successor_has(file)])
        if files and (self.generation / HANDED_ON).parent.is_dir():
            (self.generation / HANDED_ON).write_text(json.dumps({file.path: self._stamp(file) for file in files}))
        (self.successor / HANDED_ON).unlink(missing_ok=True)
        return [*self.items(carried, "carried"), *saved, *displaced]

    def only_copies(self, thorough: bool = False) -> list[UserFile]:
        """Return the files that would be lost with the generation. A job may have written some since the handover."""
        handed_on = (read_json(str(self.generation), HANDED_ON) if self.successor else None) or {}
        files = self._contents.user_files(thorough, self.successor)
        return [
            file for file in files if handed_on.get(file.path) != self._stamp(file) and not self._successor_has(file)
        ]

    def save(self, files: list[UserFile]) -> list[UserItem]:
        """Put the files in a new folder under the home's saved/, at the paths that they had in the generation."""
        if not files:
            return []
        folder = new_saved_folder(self.generation.parent)
        for file in files:
            source = self.generation / file.path
            # An installed file that was edited in place may still be one with the cache's and with other stacks'.
            _duplicate(source, folder / file.path, may_link=file.kind != "edited" or source.lstat().st_nlink == 1)
        return self.items(files, "saved", str(folder))

    def items(self, files: Iterable[UserFile], fate: Fate | None, folder: str | None = None) -> list[UserItem]:
        """Return the files as a summary lists them, where an added folder or a package counts once."""
        return [
            {"stack": self._stack, "name": item, "kind": kind, "fate": fate, "saved_in": folder}
            for item, kind in dict.fromkeys((file.item, file.kind) for file in files)
        ]

    @cached_property
    def _next(self) -> Contents:
        assert self.successor
        return Contents(self.successor)

    @cached_property
    def _package_folders(self) -> tuple[str, str]:
        assert self.successor
        here, there = (os.path.relpath(site_packages(folder), folder) for folder in (self.generation, self.successor))
        return here, there

    def _there(self, path: str) -> str:
        """Return the same path in the successor, whose Python may be of another series."""
        here, there = self._package_folders
        return there + path[len(here) :] if f"{path}/".startswith(f"{here}/") else path

    def _fits_the_successor(self, file: UserFile) -> bool:
        """Whether the folder that it was added to is still there, and no package has taken its place."""
        if file.kind != "added" or file.path.startswith("dlstack/"):
            return False
        assert self.successor
        top, target = self._there(file.item.rstrip("/")), self.successor / self._there(file.path)
        is_a_package = "/site-packages/" in top and self._next.is_installed(top)
        if is_a_package or self._next.is_installed(self._there(file.path)):
            return False
        around = posixpath.dirname(top)
        if "/site-packages/" in f"{around}/" and not self._next.is_installed(around):
            return False
        # Nothing is written through a link or over a folder.
        parents = [parent for parent in target.parents if self.successor in parent.parents]
        is_blocked = any(parent.is_symlink() or parent.is_file() for parent in parents)
        return not is_blocked and (not os.path.lexists(target) or _is_folder(target) == self._is_folder(file))

    def _carry(self, file: UserFile) -> None:
        assert self.successor
        if self._successor_has(file):
            return
        source, target = self.generation / file.path, self.successor / self._there(file.path)
        target.unlink(missing_ok=True)
        if source.is_symlink():
            target.parent.mkdir(parents=True, exist_ok=True)
            target.symlink_to(self._link_target(source))
        else:
            _duplicate(source, target, may_link=True)

    def _successor_has(self, file: UserFile) -> bool:
        if not self.successor:
            return False
        if file.kind == "package":
            return self._next.has_package(file.item) and self._contents.can_be_installed_again(file.item)
        source, target = self.generation / file.path, self.successor / self._there(file.path)
        if source.is_symlink() or target.is_symlink():
            return source.is_symlink() and target.is_symlink() and self._link_target(source) == os.readlink(target)
        if source.is_dir() or not target.is_file():
            return source.is_dir() and target.is_dir()
        return source.samefile(target) or filecmp.cmp(source, target, shallow=False)

    def _link_target(self, link: Path) -> str:
        assert self.successor
        return os.readlink(link).replace(f"/{self.generation.name}/", f"/{self.successor.name}/")

    def _is_folder(self, file: UserFile) -> bool:
        return _is_folder(self.generation / file.path)

    def _stamp(self, file: UserFile) -> list[int]:
        status = (self.generation / file.path).lstat()
        return [status.st_ino, status.st_size, status.st_mtime_ns]


def saved_folder(stack: Path) -> Path:
    """Return where the files from a stack's folder are saved. dlstack deletes nothing there."""
    return stack.parent.with_name("saved") / stack.name


def new_saved_folder(stack: Path) -> Path:
    """Make a private folder there, named for the time."""
    saved_folder(stack).mkdir(parents=True, exist_ok=True)
    return Path(tempfile.mkdtemp(prefix=time.strftime("%Y-%m-%d-%H%M%S-"), dir=saved_folder(stack)))


def _is_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def _duplicate(source: Path, target: Path, may_link: bool) -> None:
    """A hard link takes no room or time, and shows what a running job goes on to append."""
    target.parent.mkdir(parents=True, exist_ok=True)
    if _is_folder(source):
        target.mkdir(exist_ok=True)
        return
    try:
        if may_link:
            os.link(source, target, follow_symlinks=False)
            return
    except OSError:
        pass  # Some file systems have no hard links, and Linux allows none to another user's file.
    shutil.copy2(source, target, follow_symlinks=False)
