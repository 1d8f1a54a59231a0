"""Runs apt and dpkg unattended: waits for their locks, and tries again after a network fault."""

from __future__ import annotations

import os
import re
import time
from typing import Mapping, Sequence

from ..common.commands import Shell, StepFailed, last_lines
from . import dpkg

LOCK_TIMEOUT = 900
_PAUSES = (1, 4, 10)
_LOCKED = re.compile(r"Could not get lock|Unable to (lock|acquire).*another process|(is|was) locked by another process")
_TRANSIENT = re.compile(
    r"Temporary failure|Could not connect|Connection (failed|timed out|reset)|Hash Sum mis|  50[0234] "
)
_KEEP_CONFIGURATION = ("--force-confdef", "--force-confold")
_OPTIONS = (
    "Acquire::AllowInsecureRepositories=false",
    "APT::Get::AllowUnauthenticated=false",
    "APT::Get::AutomaticRemove=false",
    "APT::Install-Recommends=false",
    "Dpkg::Use-Pty=false",
    *(f"Dpkg::Options::={option}" for option in _KEEP_CONFIGURATION),
)


def root_shell(env: Mapping[str, str] | None = None) -> Shell:
    """With the system's own programs alone, in English, and asking nothing."""
    quiet = {"DEBIAN_FRONTEND": "noninteractive", "APT_LISTCHANGES_FRONTEND": "none", "NEEDRESTART_MODE": "l"}
    inherited = {name: value for name, value in os.environ.items() if not re.match(r"LD_|PYTHON|LANG|CC$", name)}
    path = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
    return Shell({**inherited, **(env or {}), **quiet, "LC_ALL": "C", "PATH": path})


class AptGet:
    def __init__(self, shell: Shell, lock_timeout: float = LOCK_TIMEOUT) -> None:
        self.shell, self.lock_timeout = shell, lock_timeout

    def attempt(self, *words: str) -> tuple[bool, str]:
        options = [word for option in _OPTIONS for word in ("-o", option)]
        return self._patiently(["apt-get", "--yes", "--quiet", *options, *words])

    def run(self, *words: str) -> str:
        succeeded, output = self.attempt(*words)
        if not succeeded:
            raise StepFailed(f"apt-get failed:\n{_essence(output)}")
        return output

    def simulate(self, *words: str) -> tuple[set[str], set[str]]:
        """The packages that would be installed or changed, and those that would be removed."""
        steps = re.findall(r"^(Inst|Remv|Purg) (\S+)", self.run("--simulate", *words), re.MULTILINE)
        return {name for verb, name in steps if verb == "Inst"}, {name for verb, name in steps if verb != "Inst"}

    def available(self, names: Sequence[str]) -> dict[str, list[str]]:
        """The versions that the sources have of each package, newest first."""
        found: dict[str, list[str]] = {name: [] for name in names}
        listing = self.shell.run(["apt-cache", "madison", *names]) if names else ""
        for name, version in re.findall(r"^\s*(\S+) \|\s*(\S+) \|.* Packages$", listing, re.MULTILINE):
            if name in found and version not in found[name]:
                found[name].append(version)
        return found

    def repair(self) -> bool:
        """Finish what an interrupted dpkg left. What still fails is left to the transaction, which may cure it."""
        if not dpkg.interrupted():
            return False
        self._patiently(["dpkg", *_KEEP_CONFIGURATION, "--configure", "--pending"])
        if dpkg.interrupted():
            self.attempt("--fix-broken", "--no-remove", "install")
        return True

    def _patiently(self, command: list[str]) -> tuple[bool, str]:
        deadline, pauses = time.monotonic() + self.lock_timeout, list(_PAUSES)
        while True:
            succeeded, output = self.shell.attempt(command)
            if not succeeded and _LOCKED.search(output):
                if time.monotonic() > deadline:
                    raise StepFailed(
                        f"Another program held apt for {self.lock_timeout:.0f} s:\n{last_lines(output, 3)}"
                    )
                time.sleep(2)
            # An update that could not reach a source still exits 0.
            elif pauses and (not succeeded or "update" in command) and _TRANSIENT.search(output):
                time.sleep(pauses.pop(0))
            else:
                return succeeded, output


def _essence(output: str) -> str:
    """A failed build's cause lies far above the last lines."""
    tail = last_lines(output)
    causes = [
        line for line in re.findall(r"^(?:Error!|Consult |dpkg: error).*", output, re.MULTILINE) if line not in tail
    ]
    return "\n".join([*causes[:6], tail])
