"""Where stacks live: a folder a stack, holding its generations and the links `current` and `previous`.

A prefix cannot be renamed, so a generation is built at its final path and takes over by one atomic link swap.
Every generation that is deleted goes through `_delete`, which first saves the user's files.
"""

from __future__ import annotations

import contextlib
import os
import re
import secrets
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Iterator

from ..common.commands import StepFailed
from ..common.file_locks import held, locked
from ..facts.places import KERNEL_NOTE, RECORD
from .handover import Handover
from .record import built_from, may_work, read_record, set_proven
from .usage import lock_of, users_of

if TYPE_CHECKING:
    from ...plugin_utils.model.stack import UserItem

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]*")
_GENERATION = re.compile(r"g-[0-9a-f]{8}")
# Between two steps of a build no process holds its generation, so one counts as abandoned only after this long.
_ABANDONED_AFTER = 600
_DELETERS = 16


class InUse(StepFailed):
    pass


class Store:
    def __init__(self, home: str, name: str) -> None:
        if not _NAME.fullmatch(name):
            raise StepFailed(f"{name!r} cannot name a stack.")
        self.home, self.name = Path(home), name
        self.folder = self.home / "stacks" / name
        self.packages_title = f"packages of the stack {name}"  # in a diff
        self.user_files: list[UserItem] = []  # what this object has carried over, saved or deleted

    @staticmethod
    def is_stack_folder(folder: Path) -> bool:
        return bool(_NAME.fullmatch(folder.name)) and folder.is_dir()

    @property
    def current(self) -> Path | None:
        return self._target("current")

    @property
    def previous(self) -> Path | None:
        return self._target("previous")

    def generation(self, name: str) -> Path:
        if not _GENERATION.fullmatch(name):
            raise StepFailed(f"{name!r} cannot name a generation.")
        return self.folder / name

    def generation_or_current(self, name: str | None) -> Path:
        generation = self.generation(name) if name else self.current
        if not generation:
            raise StepFailed(f"There is no stack {self.name}.")
        return generation

    @staticmethod
    def new_generation_name() -> str:
        return f"g-{secrets.token_hex(4)}"

    def exists(self) -> bool:
        return bool(self.current or self.generations())

    def generations(self) -> list[Path]:
        """Return the generations that dlstack made or has begun. A folder that only has such a name is the user's."""
        begun = {self.folder / mark.stem.lstrip(".") for mark in self.folder.glob(".g-*.unfinished")}
        made = {path for path in self.folder.glob("g-*") if self._is_ours(path)}
        return sorted(path for path in made | begun if _GENERATION.fullmatch(path.name))

    def begin(self, generation: Path) -> None:
        """Show other runs that a new generation is on its way. One that is built anew in place is emptied first."""
        if handover := self._last_handover(generation):
            with users_of(generation) as users:
                if users:
                    raise InUse(f"{generation} is in use by {users}.")
                self.user_files += handover.save(handover.only_copies(thorough=True))
        if generation not in (self.current, self.previous):
            self.folder.mkdir(parents=True, exist_ok=True)
            _unfinished(generation).touch()

    @contextlib.contextmanager
    def working_on(self, generation: Path) -> Iterator[None]:
        """Keep other runs from deleting an unfinished generation, now and until the build's next step."""
        if not _unfinished(generation).exists():
            yield
            return
        with held(lock_of(generation)):
            try:
                yield
            finally:
                with contextlib.suppress(FileNotFoundError):
                    os.utime(_unfinished(generation))

    def is_building(self, generation: Path) -> bool:
        """Return whether another run may still be building the generation."""
        with contextlib.suppress(FileNotFoundError), users_of(generation) as users:
            age = time.time() - _unfinished(generation).stat().st_mtime
            return age <= _ABANDONED_AFTER or bool(users)
        return False

    def switch(self, generation: Path, keep_current: bool = True, on_trial: bool = False, replaces: str = "") -> bool:
        """Make `generation` current. The one that was becomes previous, unless it is not worth going back to.

        A generation `on_trial` has yet to be checked. It takes over only from one that does not work, and is unproven.
        `replaces`: what the current one must be built from, as `generation` is a change of that.
        """
        with locked(self.home / ".lock"):
            if not (generation / RECORD).exists():
                raise StepFailed(f"The stack {self.name} was removed while it was being built.")
            if replaces and not (self.current and (now := read_record(self.current)) and built_from(now) == replaces):
                raise StepFailed(
                    f"Another command has changed {self.name} meanwhile, and that stays. Run this one again."
                )
            if on_trial:
                if self.current and may_work(self.current, read_record(self.current)):
                    return False
                set_proven(generation, False)
            outgoing = self.current
            if outgoing and outgoing.is_dir():
                self.user_files += Handover(outgoing, generation).complete()
            _unfinished(generation).unlink(missing_ok=True)
            self._link("current", generation)
            if outgoing and keep_current:
                self._link("previous", outgoing)
            for unused in self.generations():
                # One that cannot go now is left for `clean`, which says why.
                with contextlib.suppress(StepFailed, OSError):
                    if unused not in (self.current, self.previous) and not self.is_building(unused):
                        self._delete_unless_in_use(unused)
        return True

    def drop(self, generation: Path) -> None:
        """Delete a generation that is not current, even if it is the one to go back to."""
        with locked(self.home / ".lock"):
            if generation == self.current:
                raise InUse("it has just become current")
            self._delete_unless_in_use(generation)

    def discard(self, generation: Path) -> bool:
        """Delete a generation that is neither current nor previous, and return whether there was one."""
        if generation in (self.current, self.previous) or generation not in self.generations():
            return False
        existed = generation.exists()
        if _unfinished(generation).exists():
            self._delete(generation)
        else:
            self.drop(generation)
        return existed

    def remove(self, force: bool = False, save: bool = True, pretend: bool = False) -> None:
        """Delete the links and generations. Anything else in the stack's folder is the user's, and stays."""
        with contextlib.ExitStack() as locks:
            if not pretend:
                locks.enter_context(locked(self.home / ".lock"))
            for generation in self.generations():
                users = locks.enter_context(users_of(generation))
                if users and not force:
                    raise InUse(f"The stack {self.name} is in use by {users}. To remove it anyway, add --force.")
            if pretend:
                self.user_files += self.files_at_stake(thorough=True)
                return
            # The current one goes last, as a file that it has too need not be saved from the others.
            for generation in sorted(self.generations(), key=lambda generation: generation == self.current):
                self._delete(generation, save)
            for link in ("current", "previous"):
                if self._target(link):
                    (self.folder / link).unlink()
            (self.folder / KERNEL_NOTE).unlink(missing_ok=True)
        # Only now, as NFS keeps a deleted lock file in the folder for as long as it is open.
        with contextlib.suppress(OSError):
            self.folder.rmdir()

    def files_at_stake(self, generations: list[Path] | None = None, thorough: bool = False) -> list[UserItem]:
        """Return the user's files that only these generations hold, or by default that any holds."""
        items = []
        for generation in self.generations() if generations is None else generations:
            if handover := self._last_handover(generation):
                items += handover.items(handover.only_copies(thorough), None)
        return items

    def _last_handover(self, generation: Path) -> Handover | None:
        """Return None for a generation that was never put to use, and so holds nothing that is only there."""
        if _unfinished(generation).exists() or not generation.is_dir():
            return None
        return Handover(generation, None if generation == self.current else self.current)

    def _delete_unless_in_use(self, generation: Path) -> None:
        with users_of(generation) as users:
            if users:
                raise InUse(f"it is in use by {users}")
            self._delete(generation)

    def _delete(self, generation: Path, save: bool = True) -> None:
        if handover := self._last_handover(generation):
            files = handover.only_copies(thorough=True)
            self.user_files += handover.save(files) if save else handover.items(files, "deleted")
        # If this is cut short, the rest is known for rubble, and not taken for the user's files.
        with contextlib.suppress(OSError):
            _unfinished(generation).touch()
            os.utime(_unfinished(generation), (0, 0))
        for link in ("current", "previous"):
            if self._target(link) == generation:
                (self.folder / link).unlink()
        delete_tree(generation)
        for mark in (lock_of(generation), _unfinished(generation)):
            mark.unlink(missing_ok=True)
        with contextlib.suppress(OSError):
            self.folder.rmdir()

    def _is_ours(self, generation: Path) -> bool:
        # 0.1.0 made no lock files.
        marks = (lock_of(generation), generation / "dlstack", generation / "conda-meta")
        return generation in (self.current, self.previous) or any(mark.exists() for mark in marks)

    def _target(self, link: str) -> Path | None:
        path = self.folder / link
        return self.folder / os.readlink(path) if path.is_symlink() else None

    def _link(self, link: str, generation: Path) -> None:
        staged = self.folder / f".{link}"
        staged.unlink(missing_ok=True)
        staged.symlink_to(generation.name)
        staged.replace(self.folder / link)


def files_at_stake(home: str, name: str, thorough: bool) -> list[UserItem]:
    """Return the user's files in a stack, which a rebuild would have to carry over or save."""
    return Store(home, name).files_at_stake(thorough=thorough)


def _unfinished(generation: Path) -> Path:
    """Return the mark of a generation that has not been put to use. Its time is that of the build's last step."""
    return generation.with_name(f".{generation.name}.unfinished")


def delete_tree(generation: Path) -> None:
    # Side by side, as on NFS and on many a virtual disk each deletion is a wait.
    with ThreadPoolExecutor(_DELETERS) as pool:
        list(pool.map(_clear_folder, () if generation.is_symlink() else os.walk(generation)))
    shutil.rmtree(generation, ignore_errors=True)
    # People take the right to write from folders of data.
    for folder, _, _ in os.walk(generation):
        os.chmod(folder, 0o700)
    if generation.exists():
        shutil.rmtree(generation)


def _clear_folder(listing: tuple[str, list[str], list[str]]) -> None:
    folder, subfolders, files = listing
    with contextlib.suppress(OSError):
        for name in files:
            os.unlink(f"{folder}/{name}")
        if not subfolders:
            os.rmdir(folder)
