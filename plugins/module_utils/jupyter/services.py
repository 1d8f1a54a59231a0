"""Keeps a user's program running: as a systemd service where one can be had, else as a background process."""

from __future__ import annotations

import getpass
import hashlib
import os
import re
import subprocess
from pathlib import Path
from typing import Sequence

from ..common.commands import StepFailed, last_lines

SYSTEM_UNITS = Path("/etc/systemd/system")


def unit_text(description: str, command: Sequence[str], log: str, user: int | None) -> str:
    """`user` is for a system unit. sh opens the log, because systemd before 240 cannot append to a file."""
    words = ["/bin/sh", "-c", 'exec "$@" >>"$0" 2>&1', log, *command]
    quoted = [re.sub(r"[%$]", r"\g<0>\g<0>", re.sub(r'["\\]', r"\\\g<0>", word)) for word in words]
    lines = [
        *("[Unit]", f"Description={description}", "After=network.target nss-user-lookup.target", "", "[Service]"),
        *[f"User={user}"] * (user is not None),
        "ExecStart=" + " ".join(f'"{word}"' for word in quoted),
        *("Restart=on-failure", "RestartSec=5", "TimeoutStopSec=30", "KillMode=mixed"),
        # By default one kernel that runs out of memory would take the server and the others with it.
        "OOMPolicy=continue",
        *("", "[Install]", f"WantedBy={'default' if user is None else 'multi-user'}.target"),
    ]
    return "\n".join(lines) + "\n"


class Service:
    def __init__(self, name: str, folder: Path) -> None:
        self.log = folder / "server.log"
        # One machine may have several users, and one user several homes.
        self.unit = f"{name}-{hashlib.sha256(os.fsencode(folder)).hexdigest()[:8]}.service"
        config = Path(os.environ.get("XDG_CONFIG_HOME") or "~/.config").expanduser()
        self._files = {"system": SYSTEM_UNITS / self.unit, "user": config / "systemd/user" / self.unit}
        self.has_systemd = os.path.isdir("/run/systemd/system")
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def kind(self) -> str:
        """system, user or process."""
        return next((kind for kind, file in self._files.items() if self.has_systemd and file.exists()), "process")

    def start(self, description: str, command: Sequence[str], may_sudo: bool) -> None:
        kind = self.kind if self.kind != "process" else self._best_kind(may_sudo)
        self.log.write_bytes(b"")
        if kind == "process":
            with self.log.open("ab") as log:
                self._process = subprocess.Popen(
                    command, cwd="/", stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True
                )
            return
        text = unit_text(description, command, str(self.log), os.getuid() if kind == "system" else None)
        self._run(kind, "mkdir", "-p", str(self._files[kind].parent))
        self._run(kind, "tee", str(self._files[kind]), given=text)
        for action in (["daemon-reload"], ["enable", self.unit], ["restart", self.unit]):
            self._run(kind, "systemctl", f"--{kind}", *action)

    def has_failed(self) -> bool:
        """Whether what `start` started has ended already."""
        if self._process:
            return self._process.poll() is not None
        return not _succeeds("systemctl", f"--{self.kind}", "is-active", self.unit)

    def remove_unit(self) -> None:
        """Also stops it."""
        if (kind := self.kind) != "process":
            self._run(kind, "systemctl", f"--{kind}", "disable", "--now", self.unit)
            self._run(kind, "rm", str(self._files[kind]))
            self._run(kind, "systemctl", f"--{kind}", "daemon-reload")

    def _best_kind(self, may_sudo: bool) -> str:
        if not self.has_systemd:
            return "process"
        if os.getuid() == 0 or (may_sudo and _succeeds("sudo", "-n", "true")):
            return "system"
        # Without lingering, a user's services end with their last session: that is, whenever the link drops.
        lingers = Path("/var/lib/systemd/linger", getpass.getuser()).exists
        if not lingers():
            _succeeds("loginctl", "--no-ask-password", "enable-linger", getpass.getuser())
        return "user" if lingers() and _succeeds("systemctl", "--user", "show-environment") else "process"

    @staticmethod
    def _run(kind: str, *command: str, given: str = "") -> None:
        sudo = ["sudo", "-n"] * (kind == "system" and os.getuid() != 0)
        done = _attempt([*sudo, *command], given)
        if done.returncode:
            raise StepFailed(f"{' '.join(command)} failed:\n{last_lines(done.stderr)}")


def _attempt(command: Sequence[str], given: str = "") -> subprocess.CompletedProcess[str]:
    env = {"XDG_RUNTIME_DIR": f"/run/user/{os.getuid()}", **os.environ}
    return subprocess.run(["env", *command], input=given, env=env, capture_output=True, encoding="utf-8")


def _succeeds(*command: str) -> bool:
    return _attempt(command).returncode == 0
