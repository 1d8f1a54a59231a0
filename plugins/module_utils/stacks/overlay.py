"""An overlay: a user's own packages on top of a stack. It follows the stack's link `current`, and holds no copy."""

from __future__ import annotations

import contextlib
import json
import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Any, Collection, Sequence

from ..common.changes import Changes
from ..common.commands import StepFailed, last_lines
from ..common.file_locks import locked
from ..common.files import write_atomically
from ..facts.files import read, read_json
from ..facts.overlays import provided_by, read_overlay, was_moved
from ..facts.places import BUILT_ON, HELD, OVERLAY_RECORD, overlay_path
from .handover import Handover, new_saved_folder
from .overlay_files import OWN_FILES, write_overlay
from .overlay_packages import Pip, is_compiled_for, packages_in, requirement_for
from .record import read_record
from .store import InUse, delete_tree
from .usage import lock_of, users_of
from .user_files import Contents, UserFile

if TYPE_CHECKING:
    from ...plugin_utils.model.stack import UserItem

OVERLAY_FORMAT = 1


class DoesNotFit(StepFailed):
    """No release of a package goes with what the stack holds."""


class OverlayFolder:
    def __init__(self, home: str, name: str, pretend: bool = False) -> None:
        self.home, self.name, self.pretend = home, name, pretend
        self.path = Path(overlay_path(home, name))
        self.pip, self.changes = Pip(self.path), Changes()
        self.user_files: list[UserItem] = []
        self.notices: list[str] = []

    @property
    def record(self) -> dict[str, Any]:
        return read_json(str(self.path), OVERLAY_RECORD) or {}

    def bring_onto(self, base: Path, add: Sequence[str], drop: Collection[str], limits: Sequence[str] = ()) -> bool:
        """Make or rebuild the overlay on a stack's `current`, and change its packages. Tell whether it changed."""
        if isinstance(version := self.record.get("format"), int) and version > OVERLAY_FORMAT:
            raise StepFailed(f"The overlay {self.name} was made by a later release of dlstack. Upgrade dlstack.")
        built = read_record(base)
        if not built or not (base / HELD).exists():
            raise StepFailed(
                f"The stack {base.parent.name} is damaged, or older than overlays. Its next rebuild allows them."
            )
        series = built["recipe"]["python"]
        if self.pretend:
            found = read_overlay(self.home, self.name)
            differs = write_overlay(self.path, base, series, limits, self.changes, pretend=True)
            return differs or bool(add or drop or not found or found["needs_rebuild"])
        with locked(self.path.with_name(".lock")):
            before = self._state()
            lock_of(self.path).touch()
            self._move_to(base, series, drop)
            was_written = write_overlay(self.path, base, series, limits, self.changes, pretend=False)
            try:
                self._follow(base, series, drop)
                self._add(add)
            finally:
                self.changes.note(f"packages of the overlay {self.name}", before[0], self._state()[0])
        return was_written or before != self._state()

    def remove(self, force: bool, save: bool) -> None:
        """Delete it. What no index can give back is saved first."""
        with users_of(self.path) as users:
            if users and not force:
                raise InUse(f"The overlay {self.name} is in use by a job or a shell. To remove it anyway, add --force.")
            handover, files = Handover(self.path, None), self._users_files()
            self.changes.note_file(self.path, None)
            if self.pretend:
                self.user_files += handover.items(files, None)
                return
            self.user_files += handover.save(files) if save else handover.items(files, "deleted")
            delete_tree(self.path)
            for lock in (lock_of(self.path), self.path.with_name(".lock")):
                lock.unlink(missing_ok=True)
        with contextlib.suppress(OSError):
            self.path.parent.rmdir()

    def _move_to(self, base: Path, series: str, drop: Collection[str]) -> None:
        """Record the stack. For another Python, note the packages as pending, so that an interrupt loses none."""
        pending = self.record.get("pending", {})
        # The scripts that pip has installed name the overlay's folder.
        usable = None if was_moved(str(self.path), self.record) else f"python{series}"
        outdated = [folder for folder in self.path.glob("lib/python3.*") if folder.name != usable]
        if outdated:
            with users_of(self.path) as users:
                if users:
                    raise InUse(f"A job or a shell is using the overlay {self.name}. Rebuild it once that has ended.")
        for folder in outdated:
            packages = packages_in(folder / "site-packages")
            pending.update({name: requirement_for(name, package) for name, package in packages.items()})
        pending = {name: line for name, line in pending.items() if name not in (*drop, *provided_by(str(base)))}
        self._write_record(stack=base.parent.name, home=str(base.parents[2]), python=series, pending=pending)
        for folder in outdated:
            self._retire(folder, self._site_packages(series))
        self._write_record(path=str(self.path))

    def _retire(self, old: Path, new: Path) -> None:
        """Save all of the old Python's folder, and carry the user's own files over to the new site-packages."""
        start = f"{old.relative_to(self.path)}/site-packages/"
        added = [file for file in self._users_files() if file.kind == "added" and file.path.startswith(start)]
        (self.path / "bin" / old.name).unlink(missing_ok=True)
        if not any(path.is_file() for path in old.rglob("*")):
            shutil.rmtree(old)
            return
        saved = Path(shutil.move(str(old), new_saved_folder(self.path.parent)))
        self.notices.append(f"The earlier packages of {self.name} are saved in {saved}.")
        for name in (file.path[len(start) :] for file in added):
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(saved / "site-packages" / name, new / name, follow_symlinks=False)
        self.user_files += Handover(self.path, None).items(added, "carried")

    def _follow(self, base: Path, series: str, drop: Collection[str]) -> None:
        """Fit the packages to what the stack now holds."""
        provided, held = provided_by(str(base)), read(str(base), HELD).splitlines()
        self.pip.uninstall([name for name in packages_in(self._site_packages(series)) if name in (*provided, *drop)])
        if not set(read(str(self.path), BUILT_ON).splitlines()) <= set(held):
            self._refit(self._site_packages(series), provided)
        write_atomically(self.path / BUILT_ON, "".join(f"{line}\n" for line in held).encode())
        there = packages_in(self._site_packages(series))
        pending = self.pip.restore({name: line for name, line in self.record["pending"].items() if name not in there})
        self._write_record(pending=pending)
        if pending:
            self.notices.append(
                f"pip could not install these in {self.name} again: {', '.join(pending.values())}. The same command "
                "tries once more, and --without NAME gives one up."
            )

    def _refit(self, folder: Path, provided: Collection[str]) -> None:
        """After a change of the framework, move the packages that need another release, and build the native anew."""
        before = packages_in(folder)
        failed = list(self.pip.restore({name: name for name in before}))
        for name, package in packages_in(folder).items():
            if package == before.get(name) and is_compiled_for(package, provided, self.path):
                options = ("--force-reinstall", "--no-deps", "--no-cache-dir", "--no-build-isolation")
                if not self.pip.install([requirement_for(name, package)], *options)[0]:
                    failed.append(name)
        if failed:
            names = ", ".join(dict.fromkeys(failed))
            self.notices.append(f"These stay in {self.name} as they were, and may not work with its stack: {names}.")

    def _add(self, lines: Sequence[str]) -> None:
        succeeded, output = self.pip.install(lines) if lines else (True, "")
        if not succeeded and "ResolutionImpossible" in output:
            conflict = output.partition("The conflict is caused by:")[2].partition("\n\n")[0]
            raise DoesNotFit(f"That does not fit the stack, whose framework an overlay cannot replace:{conflict}")
        if not succeeded:
            raise StepFailed(f"pip failed:\n{last_lines(output)}", output)

    def _users_files(self) -> list[UserFile]:
        def is_ours(path: str) -> bool:
            is_a_python = path.startswith("bin/python") and (self.path / path).is_symlink()
            return is_a_python or path in OWN_FILES or (path.endswith("/site-packages") and path.startswith("lib/"))

        return [file for file in Contents(self.path).user_files(thorough=True) if not is_ours(file.path)]

    def _site_packages(self, series: str) -> Path:
        return self.path / f"lib/python{series}/site-packages"

    def _write_record(self, **fields: Any) -> None:
        record = {"format": OVERLAY_FORMAT, **self.record, **fields}
        write_atomically(self.path / OVERLAY_RECORD, json.dumps(record, indent=1).encode())

    def _state(self) -> tuple[str, str, dict[str, Any]]:
        """Return the list of packages, and all else by which to tell a change."""
        packages = packages_in(self._site_packages(self.record.get("python", "")))
        listing = "".join(f"{name} {package.version}\n" for name, package in sorted(packages.items()))
        return listing, read(str(self.path), BUILT_ON), self.record
