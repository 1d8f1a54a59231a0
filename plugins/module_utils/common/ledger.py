"""What dlstack made for one system layer, so that it can tell drift and remove only its own."""

from __future__ import annotations

import hashlib
import json
import os
import shutil
from pathlib import Path
from typing import Any, Iterable

from .changes import Changes, describe_content, describe_link, describe_path
from .commands import StepFailed
from .files import write_atomically
from .hashes import sha256_of

FOLDER = Path("/var/lib/dlstack")
FORMAT = 1
_EMPTY: dict[str, Any] = {
    "format": FORMAT,
    "layer": None,  # the planned layer that was last applied in full
    "files": {},  # path: sha256
    "links": {},  # path: target
    "claims": [],  # files and trees that an installer made
    "edits": {},  # the user's file: its sha256 once edited, and the file of ours that it made way for
    "wanted": [],  # packages asked for by name
    "added": [],  # packages that were not there before
    "marks": {},  # whatever else a role must remember
}


class Ledger:
    """Each method records first and acts second, so that an interrupted run loses track of nothing.

    In check mode it only notes in `changes` what it would do.
    """

    def __init__(self, name: str, check_mode: bool = False, folder: Path = FOLDER) -> None:
        if not name.replace("-", "").replace("_", "").isalnum():
            raise StepFailed(f"{name!r} cannot name a layer.")
        self.name, self.check_mode, self.folder = name, check_mode, folder
        self.changes = Changes()
        self.path = folder / f"{name}.json"
        try:
            stored = json.loads(self.path.read_text(encoding="utf-8")) if self.path.exists() else {}
            self.record: dict[str, Any] = {**json.loads(json.dumps(_EMPTY)), **stored}
        except (ValueError, TypeError):
            raise StepFailed(f"{self.path} is damaged. Delete it, and dlstack starts that record afresh.") from None
        if self.record["format"] != FORMAT:
            raise StepFailed(f"{self.path} was written by a later release of dlstack. Upgrade dlstack.")

    def others(self) -> list[Ledger]:
        paths = sorted(self.folder.glob("*.json"))
        return [Ledger(path.stem, self.check_mode, self.folder) for path in paths if path != self.path]

    def owns(self, path: str | Path) -> bool:
        return any(str(path) in self.record[kind] for kind in ("files", "links", "claims"))

    def write(self, path: str | Path, content: str | bytes, shown_as: str | None = None) -> bool:
        """Keep a file, and return whether it changed. `shown_as` stands for its content in the diff."""
        path, data = Path(path), content.encode() if isinstance(content, str) else content
        self._set_aside(path)
        self.put("files", str(path), hashlib.sha256(data).hexdigest())
        changed = not path.is_file() or path.read_bytes() != data
        if changed:
            self.changes.note_file(path, shown_as or describe_content(data))
        if changed and not self.check_mode:
            write_atomically(path, data)
        return changed

    def link(self, path: str | Path, target: str | Path) -> bool:
        """Keep a symbolic link, and return whether it changed."""
        path = Path(path)
        if path.is_dir() and not path.is_symlink():
            raise StepFailed(f"{path} is a folder, so it cannot become a link to {target}. Move it away.")
        self._set_aside(path)
        self.put("links", str(path), str(target))
        changed = not path.is_symlink() or os.readlink(path) != str(target)
        if changed:
            self.changes.note_file(path, describe_link(target))
        if changed and not self.check_mode:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)
            path.symlink_to(target)
        return changed

    def claim(self, path: str | Path) -> None:
        """Record a path that an installer is about to make. What is there already stays the user's."""
        if not os.path.lexists(path) or any(other.owns(path) for other in self.others()):
            self.extend("claims", [str(path)])

    def edit(self, path: Path, text: str, in_favour_of: Path | None = None) -> None:
        """Change a file of the user's, with a backup. It is put back when `in_favour_of` goes."""
        data = text.encode(errors="surrogateescape")
        # Through a link, since apt reads it so.
        self.changes.note(path, describe_path(path.resolve()), describe_content(data))
        if self.check_mode:
            return
        self._back_up(path, "edited" if in_favour_of else "repaired")
        if in_favour_of:
            self.put("edits", str(path), {"sha256": hashlib.sha256(data).hexdigest(), "for": str(in_favour_of)})
        write_atomically(path, data)

    def put(self, kind: str, key: str, value: Any) -> None:
        self.save(**{kind: {**self.record[kind], key: value}})

    def extend(self, kind: str, items: Iterable[str]) -> None:
        self.save(**{kind: sorted({*self.record[kind], *items})})

    def save(self, **fields: Any) -> bool:
        """Set fields of the record, and return whether any changed."""
        changed = any(self.record[key] != value for key, value in fields.items())
        self.record.update(fields)
        if changed and not self.check_mode:
            write_atomically(self.path, json.dumps(self.record, indent=1).encode())
        return changed

    def release(self, name: str | Path) -> None:
        """Remove one thing of ours, unless another layer holds it too, and bring back what it replaced."""
        path, name = Path(name), str(name)
        if not self.owns(path):
            return
        heir = next((other for other in self.others() if other.owns(path)), None)
        edits = {user_file: edit for user_file, edit in self.record["edits"].items() if edit["for"] == name}
        if heir:
            heir.save(edits={**heir.record["edits"], **edits})
        else:
            self._delete(path)
            self._restore(path, "replaced")
            for user_file, edit in edits.items():
                # A file that the user has changed since is theirs to keep.
                if os.path.isfile(user_file) and sha256_of(user_file) == edit["sha256"]:
                    self._restore(Path(user_file), "edited")
        self._forget({name, *edits}, claim=name)

    def close(self) -> None:
        """Release everything, and delete the record."""
        for path in [*self.record["links"], *self.record["files"], *self.record["claims"][::-1]]:
            self.release(path)
        self.changes.note(self.path, f"the record of the layer {self.name}\n", None)
        if not self.check_mode:
            self.path.unlink(missing_ok=True)

    def backup_of(self, path: Path, why: str) -> Path:
        return self.folder / "backups" / why / path.relative_to("/")

    def _forget(self, paths: set[str], claim: str) -> None:
        kept = {
            kind: {path: entry for path, entry in self.record[kind].items() if path not in paths}
            for kind in ("files", "links", "edits")
        }
        self.save(claims=[other for other in self.record["claims"] if other != claim], **kept)

    def _delete(self, path: Path) -> None:
        self.changes.note_file(path, None)
        if self.check_mode:
            return
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        path.unlink(missing_ok=True)

    def _set_aside(self, path: Path) -> None:
        """Back up a file of the user's that is about to be replaced."""
        ours = self.owns(path) or any(other.owns(path) for other in self.others())
        if os.path.lexists(path) and not ours and not self.check_mode:
            self._back_up(path, "replaced")

    def _back_up(self, path: Path, why: str) -> None:
        backup = self.backup_of(path, why)
        if not os.path.lexists(backup):
            backup.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(path, backup, follow_symlinks=False)

    def _restore(self, path: Path, why: str) -> None:
        backup = self.backup_of(path, why)
        if not os.path.lexists(backup):
            return
        self.changes.note_file(path, describe_path(backup))
        if not self.check_mode:
            path.unlink(missing_ok=True)
            shutil.move(str(backup), path)
