"""The JupyterLab server's folder on a host, and the server that runs from it."""

from __future__ import annotations

import contextlib
import fcntl
import http.client
import json
import os
import re
import signal
import subprocess
import time
from pathlib import Path
from typing import Any, Mapping

from ..common.changes import Changes
from ..common.commands import StepFailed, last_lines
from ..stacks.store import Store
from .services import Service

NAME = "lab"
START_SECONDS, STOP_SECONDS = 300, 30
# What a service would lack of the user's environment.
_PASSED_ON = re.compile(
    r"JUPYTER\w*_(DIRS?|PATH)|IPYTHONDIR|XDG_(DATA|CONFIG|CACHE)_HOME|DLSTACK_HOME|PATH|LANG|(?i:(https?|no)_proxy)"
)


def read_address(output: str) -> dict[str, Any] | None:
    """Return the server's address from what presence.py printed. A login script may print around it."""
    found = re.search(r"^dlstack-jupyter (\{.*\})\s*$", output, re.MULTILINE)
    return json.loads(found[1]) if found else None


def presence_command(folder: str, verb: str) -> list[str]:
    return [_python(folder), "-I", f"{folder}/presence.py", verb]


def _python(folder: str) -> str:
    return f"{folder}/stacks/{NAME}/current/bin/python"


class Lab:
    def __init__(self, home: Path) -> None:
        self.folder = home / "jupyter"
        # Built as a stack is, under a home of its own, so that it is not one of the user's stacks.
        self.store = Store(str(self.folder), NAME)
        self.changes = Changes()
        self.service = Service("dlstack-jupyter", self.folder, self.changes)
        self.command = [_python(str(self.folder)), "-I", str(self.folder / "serve.py")]

    def prepare(self) -> None:
        """Make the folder, which shares the stacks' installers and downloads."""
        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        for shared in ("tools", "cache"):
            (self.folder.parent / shared).mkdir(exist_ok=True)
            if not os.path.lexists(self.folder / shared):
                (self.folder / shared).symlink_to(f"../{shared}")

    def address(self) -> dict[str, Any] | None:
        """Return the port, folder and token of the server, or None if it does not run."""
        with contextlib.suppress(OSError):
            done = subprocess.run(presence_command(str(self.folder), "address"), capture_output=True, encoding="utf-8")
            return read_address(done.stdout)
        return None

    def start(self, files: Mapping[str, str], units: Mapping[str, str], root: str | None, may_sudo: bool) -> None:
        """Start the server, and make sure that it answers only with its token."""
        self.folder.chmod(0o700)
        self._end_server()  # One that hangs, or whose token was deleted, would be in the way.
        environment = {name: value for name, value in os.environ.items() if _PASSED_ON.fullmatch(name)}
        settings = json.dumps({"environment": environment, "folder": root})
        for name, content in {**files, "settings.json": settings}.items():
            (self.folder / name).write_text(content, encoding="utf-8")
        self.service.start(units, self.command, may_sudo)
        deadline = time.monotonic() + START_SECONDS
        while not (address := self.address()):
            if self.service.has_failed() or time.monotonic() > deadline:
                # The token stays, so that an open tunnel tries again.
                self.service.remove_unit()
                self._end_server()
                log = self.service.log.read_text(encoding="utf-8", errors="replace")
                raise StepFailed(f"JupyterLab did not start. The end of {self.service.log}:\n{last_lines(log)}")
            time.sleep(0.3)
        answers = [_status(address["port"], token) for token in ("", address["token"])]
        if answers != [403, 200]:
            self.stop()
            raise StepFailed(
                f"JupyterLab must refuse a request without its token and answer one with it, but gave {answers[0]} "
                f"and {answers[1]}, so it was stopped. Look at your Jupyter configuration and {self.service.log}."
            )

    def stop(self) -> None:
        # First: a tunnel that finds no token does not start the server again.
        (self.folder / "token").unlink(missing_ok=True)
        self.service.remove_unit()
        self._end_server()

    @property
    def pid(self) -> int | None:
        """The server's process id, whether or not it answers. It holds the lock file for as long as it lives."""
        with contextlib.suppress(FileNotFoundError, ValueError), (self.folder / "server.lock").open() as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except BlockingIOError:
                return int(lock.read())
        return None

    def _end_server(self) -> None:
        if pid := self.pid:
            _end(pid)


def _status(port: int, token: str) -> int | str:
    """Return the HTTP status with which the server answers a request that carries `token`."""
    link = http.client.HTTPConnection("127.0.0.1", port, timeout=START_SECONDS)
    with contextlib.closing(link):
        try:
            link.request("GET", "/api/status", headers={"Authorization": f"token {token}"} if token else {})
            return link.getresponse().status
        except (OSError, http.client.HTTPException):
            return "no answer"


def _end(pid: int) -> None:
    """Ask a process to end, and kill it if it does not."""
    with contextlib.suppress(ProcessLookupError, FileNotFoundError):
        os.kill(pid, signal.SIGTERM)
        for _ in range(STOP_SECONDS * 10):
            if not Path(f"/proc/{pid}/cmdline").read_bytes():
                return
            time.sleep(0.1)
        os.kill(pid, signal.SIGKILL)
