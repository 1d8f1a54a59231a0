"""Enables and starts the driver's own services, and pauses the others that hold a GPU."""

from __future__ import annotations

import os
import pwd
import shutil
from pathlib import Path
from typing import Sequence

from ..common.commands import Shell
from ..common.ledger import Ledger
from ..facts.driver_upkeep import persistence_is_enabled
from ..facts.kernels import kernels

UNITS = Path("/etc/systemd/system")
PERSISTENCE, FABRIC = "nvidia-persistenced", "nvidia-fabricmanager"
_PERSISTENCE_UNIT = UNITS / f"{PERSISTENCE}.service"


class DriverServices:
    """A method that returns a truth value returns whether it changed anything."""

    def __init__(self, ledger: Ledger, shell: Shell) -> None:
        self.ledger, self.shell = ledger, shell
        self.notices: list[str] = []

    def enable_persistence(self, unit: str) -> bool:
        command = self._persistence_command()
        if not command:
            return False
        changed = self.ledger.write(_PERSISTENCE_UNIT, unit.replace("@COMMAND@", command))
        return self._enable(PERSISTENCE, _PERSISTENCE_UNIT) or changed

    def enable_fabric_manager(self) -> bool:
        return self._enable(FABRIC, Path(f"/lib/systemd/system/{FABRIC}.service"))

    def adopt_persistence(self, unit: str, is_loaded: bool) -> bool:
        """Enable the daemon, unless the host's own unit does that. Running jobs do not notice its start."""
        is_anothers = persistence_is_enabled("/") and not self.ledger.owns(_PERSISTENCE_UNIT)
        changed = not is_anothers and self.enable_persistence(unit)
        if is_loaded:
            self._systemctl("daemon-reload")
            self._systemctl("restart" if changed else "start", PERSISTENCE)
        return changed

    def give_up_persistence(self) -> None:
        """Stop the daemon if it runs under dlstack's unit, which is about to go."""
        if self.ledger.owns(_PERSISTENCE_UNIT):
            self._systemctl("stop", PERSISTENCE)

    def start(self) -> None:
        self._systemctl("daemon-reload")
        for name in (PERSISTENCE, FABRIC):
            if _link_of(name).is_symlink():
                self._systemctl("start", name)

    def stop(self, others: Sequence[str]) -> None:
        """Stop the driver's own services, and the others until `resume`, which a later run can call too."""
        if others:
            self.ledger.put("marks", "paused", sorted({*self._paused(), *others}))
        for name in (*others, FABRIC, PERSISTENCE):
            self._systemctl("stop", f"{name}.service")

    def resume(self) -> bool:
        paused = self._paused()
        for name in paused:
            if not self._systemctl("start", f"{name}.service"):
                self.notices.append(f"{name} was stopped for the driver, and does not start: journalctl -u {name}")
        if paused:
            self.ledger.put("marks", "paused", [])
        return bool(paused)

    def _paused(self) -> list[str]:
        return list(self.ledger.record["marks"].get("paused", ()))

    def _enable(self, name: str, unit: Path) -> bool:
        """Make the service's link, which also works in an image that has never booted."""
        link = _link_of(name)
        return (self.ledger.owns(link) or not link.is_symlink()) and self.ledger.link(link, unit)

    def _persistence_command(self) -> str | None:
        """Return the command that starts the persistence daemon, or None if the driver came without one."""
        if program := shutil.which(PERSISTENCE, path=self.shell.env["PATH"]):
            users = [user.pw_name for user in pwd.getpwall() if user.pw_name in ("nvpd", PERSISTENCE)]
            return f"{program} --user {users[0]}" if users else program
        if self.ledger.check_mode and not any(kernel["driver"] for kernel in kernels("/").values()):
            return f"<{PERSISTENCE}, whose path and user are known once it is installed>"
        return None

    def _systemctl(self, *words: str) -> bool:
        """Return whether it did not fail."""
        if self.ledger.check_mode or not os.path.isdir("/run/systemd/system"):
            return True
        return self.shell.attempt(["systemctl", *words])[0]


def _link_of(service: str) -> Path:
    return UNITS / f"multi-user.target.wants/{service}.service"
