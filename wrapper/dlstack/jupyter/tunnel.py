"""Carries a local port to a host's JupyterLab over SSH, and connects again when the link drops."""

from __future__ import annotations

import contextlib
import shlex
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

Address = Mapping[str, Any]
FIRST_PORT = 8888
LONGEST_PAUSE = 15
_STOPPED = 3  # presence.py's exit code
_OPTIONS = (
    *("ExitOnForwardFailure=yes", "ServerAliveInterval=5", "ServerAliveCountMax=3", "ConnectTimeout=30"),
    *("RequestTTY=no", "RemoteCommand=none"),
)


class LinkDown(api.DlstackError):
    """ssh could not connect, or lost its connection."""


class Stopped(Exception):
    """The user has stopped the server."""


def free_port(wanted: int | None) -> int:
    """Return the wanted port, or else the first free one. Raise BadInput if the wanted one is taken."""
    for port in [wanted] if wanted else [*range(FIRST_PORT, FIRST_PORT + 100), 0]:
        with socket.socket() as trial, contextlib.suppress(OSError):
            trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            trial.bind(("127.0.0.1", port))
            return int(trial.getsockname()[1])
    raise api.BadInput(f"Port {wanted} is not free. Without --port, a free one is chosen.")


@dataclass
class Tunnel:
    folder: str  # the server's, on the host
    ssh: Callable[[], Sequence[str]]  # gives ssh's arguments; it is called for each connection
    restart: Callable[[], None]
    announce: Callable[[int, Address], None]
    say: Callable[[str], None]
    fixed_port: int | None = None
    advice: str = ""  # for when the host does not answer

    def keep_open(self) -> None:
        """Keep the tunnel open until the user stops the server. Raise only if the first connection fails."""
        port = free_port(self.fixed_port)
        announced: tuple[int, str] | None = None
        trouble, pause = "", 1
        while True:
            try:
                address = self._address()
                with self._forwarded(port, address):
                    if announced != (port, address["token"]):
                        self.announce(port, address)
                    else:
                        self.say("Connected again.")
                    announced, trouble, pause = (port, address["token"]), "", 1
            except Stopped:
                return
            except api.DlstackError as error:
                if not self.fixed_port and "Address already in use" in str(error):
                    port = free_port(None)
                elif not announced:
                    raise
                if str(error) != trouble:
                    advice = self.advice if isinstance(error, LinkDown) else ""
                    self.say(f"{error} Trying again; Ctrl-C gives up. {advice}".strip())
                trouble = str(error)
            time.sleep(pause)
            pause = min(pause * 2, LONGEST_PAUSE)

    def _address(self) -> Address:
        """Ask the host for the server's port and token. That goes by ssh, as Ansible's results are logged."""
        with self._session("address", []) as address:
            pass
        if address:
            return address
        self.say("JupyterLab is not running. Starting it again.")
        self.restart()
        with self._session("address", []) as address:
            if not address:
                raise api.DlstackError(f"JupyterLab does not stay up. See {self.folder}/server.log on the host.")
        return address

    @contextlib.contextmanager
    def _forwarded(self, port: int, address: Address) -> Iterator[None]:
        with self._session("watch", ["-L", f"127.0.0.1:{port}:127.0.0.1:{address['port']}"]) as now:
            if now != address:
                raise LinkDown("JupyterLab has just ended or moved.")
            yield

    @contextlib.contextmanager
    def _session(self, verb: str, options: list[str]) -> Iterator[Address | None]:
        """Run presence.py on the host, give the address that it prints, and then wait for it to end."""
        remote = shlex.join(api.lab_presence_command(self.folder, verb))
        command = ["ssh", *(f"-o{option}" for option in _OPTIONS), *options, *self.ssh(), remote]
        with (
            tempfile.TemporaryFile("w+", errors="replace") as errors,
            subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors, text=True, errors="replace"
            ) as ssh,
        ):
            try:
                line = next((line for line in ssh.stdout or () if line.startswith("dlstack-jupyter ")), None)
                if line:
                    yield api.read_lab_address(line)
                ssh.wait()
            finally:
                ssh.terminate()
            if ssh.returncode == _STOPPED:
                raise Stopped
            if ssh.returncode or not line:
                errors.seek(0)
                why = " ".join(api.last_lines(errors.read(), 3).splitlines()).rstrip(".") or f"code {ssh.returncode}"
                raise LinkDown(f"The link is down: {why}.")
