"""Where stacks live: a folder a stack, holding its generations and the links `current` and `previous`.

A prefix cannot be renamed, so a generation is built at its final path and takes over by one atomic link swap.
"""

from __future__ import annotations

import contextlib
import os
import re
import secrets
import shutil
import time
from pathlib import Path

from ..common.commands import StepFailed
from ..common.file_locks import locked
from ..facts.stacks import RECORD

# Starts a kernel without the system's IPython settings: Colab's name a kernel class that only its own Python has.
ISOLATED_KERNEL = (
    "import sys; del sys.path[0]; import IPython.core.application as app; app.SYSTEM_CONFIG_DIRS.clear(); "
    "import ipykernel.kernelapp; ipykernel.kernelapp.launch_new_instance()"
)
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]*")
_GENERATION = re.compile(r"g-[0-9a-f]{8}")
# Between two steps of a build no process holds its generation, so one counts as abandoned only after this long.
_ABANDONED_AFTER = 600


def user_cache() -> Path:
    """Return the folder where a controller keeps its tools and what it has resolved."""
    return Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser() / "dlstack"


class Store:
    def __init__(self, home: str, name: str) -> None:
        if not _NAME.fullmatch(name):
            raise StepFailed(f"{name!r} cannot name a stack.")
        self.home, self.name = Path(home), name
        self.folder = self.home / "stacks" / name
        self.packages_title = f"packages of the stack {name}"  # in a diff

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

    def claim(self, generation: Path) -> None:
        """Show another run that a generation is still being built."""
        if generation != self.current:
            os.utime(generation)

    @staticmethod
    def new_generation_name() -> str:
        return f"g-{secrets.token_hex(4)}"

    def switch(self, generation: Path, keep_current: bool = True) -> None:
        """Make `generation` current. The one that was becomes previous, unless it is not worth going back to."""
        with locked(self.home / ".lock"):
            before = {self.current, self.previous}
            if not (generation / RECORD).exists():
                raise StepFailed(f"The stack {self.name} was removed while it was being built.")
            outgoing = self.current
            self._link("current", generation)
            if outgoing and keep_current:
                self._link("previous", outgoing)
            for unused in set(self.generations()) - {self.current, self.previous}:
                if (unused in before or not self.is_building(unused)) and not in_use(unused):
                    shutil.rmtree(unused, ignore_errors=True)

    def is_building(self, generation: Path) -> bool:
        """Return whether another run may still be building the generation."""
        recent = time.time() - generation.stat().st_mtime <= _ABANDONED_AFTER
        return recent and generation not in (self.current, self.previous)

    def drop(self, generation: Path) -> None:
        """Delete a generation that is not current, even if it is the one to go back to."""
        if generation == self.previous:
            (self.folder / "previous").unlink()
        self.discard(generation)

    def discard(self, generation: Path) -> bool:
        """Delete a generation that never took over, and return whether there was one."""
        if generation in (self.current, self.previous):
            return False
        existed = generation.exists()
        shutil.rmtree(generation, ignore_errors=True)
        with contextlib.suppress(OSError):
            self.folder.rmdir()
        return existed

    def remove(self) -> None:
        """Delete the links and generations. Anything else in the stack's folder is the user's, and stays."""
        with locked(self.home / ".lock"):
            for link in ("current", "previous"):
                if self._target(link):
                    (self.folder / link).unlink()
            for generation in self.generations():
                shutil.rmtree(generation)
            with contextlib.suppress(OSError):
                self.folder.rmdir()

    def exists(self) -> bool:
        return bool(self.current or self.generations())

    def generations(self) -> list[Path]:
        return [path for path in self.folder.glob("g-*") if _GENERATION.fullmatch(path.name)]

    def _target(self, link: str) -> Path | None:
        path = self.folder / link
        return self.folder / os.readlink(path) if path.is_symlink() else None

    def _link(self, link: str, generation: Path) -> None:
        staged = self.folder / f".{link}"
        staged.unlink(missing_ok=True)
        staged.symlink_to(generation.name)
        staged.replace(self.folder / link)


def in_use(generation: Path) -> bool:
    """Return whether a process runs from the generation, or was given it as an argument."""
    mark = f"/{generation.parent.name}/{generation.name}"
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if os.fsencode(mark) in (process / "cmdline").read_bytes() or mark in os.readlink(process / "exe"):
                return True
    return False
