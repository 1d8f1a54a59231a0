"""Keeps one CDI specification of the GPUs. The role's script writes it, here as at each boot and after apt."""

from __future__ import annotations

import shutil
from pathlib import Path

from ...common.commands import Shell
from ...common.ledger import Ledger
from ...facts.cdi import SPECIFICATION, specifications
from ...facts.files import read_bytes
from ...facts.nvidia_smi import nvidia_smi

REFRESH = "/usr/local/sbin/dlstack-cdi-refresh"
_BASE_PACKAGE = "nvidia-container-toolkit-base"
_DESCRIPTION = "the CDI specification of the GPUs\n"


def working_driver() -> str | None:
    smi = nvidia_smi("/")
    return smi["gpus"][0]["driver"] if smi and smi["gpus"] else None


class Specification:
    def __init__(self, ledger: Ledger, shell: Shell) -> None:
        self.ledger, self.shell = ledger, shell
        self.changed = False
        self.notices: list[str] = []

    def refresh(self) -> None:
        found, before = specifications("/"), read_bytes(SPECIFICATION)
        if "users_specification" not in self.ledger.record["marks"]:
            is_users = found["present"] and _BASE_PACKAGE not in self.ledger.record["added"]
            self.ledger.put("marks", "users_specification", is_users)
        if not self.ledger.check_mode:
            self.shell.run([REFRESH])
            after = read_bytes(SPECIFICATION)
            if after != before:
                self._note(bool(before), bool(after))
        elif found["lost_files"] or (not found["present"] and working_driver()):
            self._note(found["present"], bool(working_driver()))
        for path in map(Path, found["duplicates"]):
            self._set_aside(path)

    def remove(self) -> None:
        """Delete ours, and bring back those that made way for it."""
        marks, path = self.ledger.record["marks"], Path(SPECIFICATION)
        if path.exists() and not marks.get("users_specification", True):
            self._note(True, False)
            if not self.ledger.check_mode:
                path.unlink()
        for path in map(Path, marks.get("duplicates", ())):
            if self._backup_of(path).exists() and not path.exists():
                self.ledger.changes.note(path, None, _DESCRIPTION)
                self._move(self._backup_of(path), path)

    def _set_aside(self, path: Path) -> None:
        """Nothing would renew such a file, and two in one folder hide each other's devices."""
        self.ledger.put("marks", "duplicates", sorted({*self.ledger.record["marks"].get("duplicates", ()), str(path)}))
        self.ledger.changes.note(path, _DESCRIPTION, None)
        self._move(path, self._backup_of(path))
        if not self.ledger.check_mode:
            self.notices.append(f"Moved {path} to {self._backup_of(path)}, as {SPECIFICATION} takes its place.")

    def _backup_of(self, path: Path) -> Path:
        return self.ledger.backup_of(path, "duplicates")

    def _move(self, source: Path, target: Path) -> None:
        self.changed = True
        if not self.ledger.check_mode:
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(str(source), target)

    def _note(self, was_there: bool, is_there: bool) -> None:
        self.changed = True
        before = "an earlier CDI specification of the GPUs\n" if was_there else None
        self.ledger.changes.note(SPECIFICATION, before, _DESCRIPTION if is_there else None)
