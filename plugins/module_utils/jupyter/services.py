"""Keeps a user's program running: as a systemd service where one can be had, else as a background process."""

from __future__ import annotations

import getpass
import hashlib
import os
import subprocess
from pathlib import Path
from typing import Mapping, Sequence

from ..common.changes import Changes
from ..common.commands import StepFailed, last_lines

SYSTEM_UNITS = Path("/etc/systemd/system")


def unit_text(template: str, command: Sequence[str], log: str, user: int) -> str:
    """Fill in a unit's @USER@ and @COMMAND@. sh opens the log, because systemd before 240 cannot append to a file."""
    words = ["/bin/sh", "-c", 'exec "$@" >>"$0" 2>&1', log, *command]
    # The command goes in last, so that nothing in a user's path is taken for a placeholder.
    return template.replace("@USER@", str(user)).replace("@COMMAND@", " ".join(map(_quoted, words)))


def _quoted(word: str) -> str:
    """Quote a word of ExecStart, so that systemd expands nothing in it."""
    escapes = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "%": "%%", "$": "$$"}
    return '"' + word.translate(str.maketrans(escapes)) + '"'


class Service:
    def __init__(self, name: str, folder: Path, changes: Changes) -> None:
        self.changes = changes
        self.log = folder / "server.log"
        # One machine may have several users, and one user several homes.
        self.unit = f"{name}-{hashlib.sha256(os.fsencode(folder)).hexdigest()[:8]}.service"
        config = Path(os.environ.get("XDG_CONFIG_HOME") or "~/.config").expanduser()
        self._files = {"system": SYSTEM_UNITS / self.unit, "user": config / "systemd/user" / self.unit}
        self.has_systemd = os.path.isdir("/run/systemd/system")
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def kind(self) -> str:
        """How it is run now: system, user or process."""
        return next((kind for kind, file in self._files.items() if self.has_systemd and file.exists()), "process")

    def start(self, templates: Mapping[str, str], command: Sequence[str], may_sudo: bool) -> None:
        """Start the command. `templates` has the text of a `system` unit and of a `user` unit."""
        kind = self.kind if self.kind != "process" else self._best_kind(may_sudo)
        self.log.write_bytes(b"")
        if kind == "process":
            with self.log.open("ab") as log:
                self._process = subprocess.Popen(
                    command, cwd="/", stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True
                )
            return
        text = self._note_unit(kind, templates, command)
        self._run(kind, "mkdir", "-p", str(self._files[kind].parent))
        self._run(kind, "tee", str(self._files[kind]), given=text)
        for action in (["daemon-reload"], ["enable", self.unit], ["restart", self.unit]):
            self._run(kind, "systemctl", f"--{kind}", *action)

    def pretend_start(self, templates: Mapping[str, str], command: Sequence[str], may_sudo: bool) -> None:
        """Note the unit that `start` would write. Whether a user may have services shows only once it is tried."""
        if self.kind != "process":
            self._note_unit(self.kind, templates, command)
        elif self.has_systemd:
            self._note_unit("system" if _can_be_root(may_sudo) else "user", templates, command)

    def has_failed(self) -> bool:
        """Return whether what `start` started has ended already."""
        if self._process:
            return self._process.poll() is not None
        return not _succeeds("systemctl", f"--{self.kind}", "is-active", self.unit)

    def remove_unit(self) -> None:
        """Stop the service and delete its unit."""
        self.note_removal()
        if (kind := self.kind) != "process":
            self._run(kind, "systemctl", f"--{kind}", "disable", "--now", self.unit)
            self._run(kind, "rm", str(self._files[kind]))
            self._run(kind, "systemctl", f"--{kind}", "daemon-reload")

    def note_removal(self) -> None:
        if self.kind != "process":
            self.changes.note_file(self._files[self.kind], None)

    def _note_unit(self, kind: str, templates: Mapping[str, str], command: Sequence[str]) -> str:
        """Note the unit among the changes, and return its text."""
        text = unit_text(templates[kind], command, str(self.log), os.getuid())
        self.changes.note_file(self._files[kind], text)
        return text

    def _best_kind(self, may_sudo: bool) -> str:
        if not self.has_systemd:
            return "process"
        if _can_be_root(may_sudo):
            return "system"
        # Without lingering, a user's services end with their last session: that is, whenever the link drops.
        lingers = Path("/var/lib/systemd/linger", getpass.getuser()).exists
        if not lingers():
            _succeeds("loginctl", "--no-ask-password", "enable-linger", getpass.getuser())
        return "user" if lingers() and _succeeds("systemctl", "--user", "show-environment") else "process"

    @staticmethod
    def _run(kind: str, *command: str, given: str = "") -> None:
        sudo = ["sudo", "-n"] if kind == "system" and os.getuid() != 0 else []
        done = _attempt([*sudo, *command], given)
        if done.returncode:
            raise StepFailed(f"{' '.join(command)} failed:\n{last_lines(done.stderr)}")


def _can_be_root(may_sudo: bool) -> bool:
    return os.getuid() == 0 or (may_sudo and _succeeds("sudo", "-n", "true"))


def _attempt(command: Sequence[str], given: str = "") -> subprocess.CompletedProcess[str]:
    env = {"XDG_RUNTIME_DIR": f"/run/user/{os.getuid()}", **os.environ}
    return subprocess.run(["env", *command], input=given, env=env, capture_output=True, encoding="utf-8")


def _succeeds(*command: str) -> bool:
    return _attempt(command).returncode == 0
