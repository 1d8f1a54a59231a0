"""Has the engines' daemons read their settings, and stops no container unasked."""

from __future__ import annotations

import os
import re
import signal
import time

from ...common.commands import Shell
from ...facts.containers import RUN_FILES, fragile_containers, has_systemd
from ...facts.files import find, read

# What waits for each daemon's restart. Docker looks for NVIDIA's hook only as it starts.
AFTER_RESTART = {
    "docker": "`docker run --runtime=nvidia` works now, and `--gpus` after: sudo systemctl restart docker",
    "containerd": "Kubernetes finds the runtime nvidia after: sudo systemctl restart containerd",
}
_RELOAD_SECONDS = 10


def containers_run() -> bool:
    """Docker's containers, like containerd's own, each have a shim."""
    return any(read(path).startswith("containerd-shim") for path in find("/", "proc/[0-9]*/comm"))


def reload_docker() -> bool:
    """Have Docker read its runtimes again, which disturbs no container. Return whether it is running."""
    pid = read(RUN_FILES["docker"])
    if not pid.isdigit() or read("/proc", pid, "comm") != "dockerd":
        return False
    os.kill(int(pid), signal.SIGHUP)
    return True


def docker_refuses_runtime(shell: Shell) -> bool:
    """Tell whether a Docker that was told to reload goes on without the runtime. It does so if its file has a fault."""
    command = [
        "docker",
        "--host=unix:///run/docker.sock",
        "info",
        "--format={{range $n, $_ := .Runtimes}}<{{$n}}>{{end}}",
    ]
    for _ in range(_RELOAD_SECONDS * 2):
        try:
            listing = shell.attempt(command)[1]
        except FileNotFoundError:
            return False
        # Every Docker that answers has runc.
        if "<nvidia>" in listing or "<runc>" not in listing:
            return False
        time.sleep(0.5)
    return True


def restart(engine: str, shell: Shell) -> bool:
    """Restart a daemon, if systemd runs it. Return whether it did."""
    if not has_systemd("/") or not shell.attempt(["systemctl", "is-active", f"{engine}.service"])[0]:
        return False
    shell.run(["systemctl", "restart", f"{engine}.service"])
    return True


def load_drop_in(shell: Shell) -> None:
    """Have NVIDIA's unit take our drop-in, unless the reload could cost a container its GPUs. A boot does it too."""
    if has_systemd("/") and not fragile_containers("/"):
        answer = shell.attempt(["systemctl", "show", "--property=NeedDaemonReload", "nvidia-cdi-refresh.service"])[1]
        if re.search(r"=yes$", answer):
            shell.run(["systemctl", "daemon-reload"])
