"""Gives Docker and containerd the runtime `nvidia`, and takes it back.

Their files stay the user's. The ledger's marks say only that dlstack added the runtime, and what the file was before.
"""

from __future__ import annotations

import os
from pathlib import Path

from ...common.changes import describe_content
from ...common.commands import Shell, StepFailed
from ...common.files import write_atomically
from ...common.ledger import Ledger
from ...facts.container_settings import containerd_tables, cri_table, docker_settings, docker_text
from ...facts.containers import SETTINGS_FILES, engines, program, restarts_owed, start_of
from ...facts.files import read_bytes
from . import containerd_file, daemons, docker_file

_DOCKER, _CONTAINERD = (Path(SETTINGS_FILES[name]) for name in ("docker", "containerd"))
_HOOK_PACKAGE = "nvidia-container-toolkit"


def require_valid_settings() -> None:
    if faults := [engine["detail"] for engine in engines("/").values() if engine["state"] == "invalid"]:
        raise StepFailed(f"{'. '.join(faults)}. Mend it first.")


class Engines:
    def __init__(self, ledger: Ledger, shell: Shell) -> None:
        self.ledger, self.shell = ledger, shell
        self.changed = False
        self.notices: list[str] = []

    def configure(self, may_stop_containers: bool) -> None:
        require_valid_settings()
        states = {name: engine["state"] for name, engine in engines("/").items()}
        if states.get("containerd") == "unconfigured":
            self._add_to_containerd()
        if states.get("docker") == "unconfigured":
            self._add_to_docker()
        is_new = _HOOK_PACKAGE in self.ledger.record["added"] and "docker" not in self._marks("restarts")
        if is_new and not self.ledger.record["layer"]:
            self._owe_restart("docker")
        for engine in restarts_owed("/"):
            self._restart(engine, may_stop_containers)

    def remove(self) -> None:
        added = {name: self._marks("runtimes")[name] for name in engines("/") if name in self._marks("runtimes")}
        if added:
            require_valid_settings()
        for name in filter(_is_the_default, added):
            raise StepFailed(f"nvidia is the default runtime in {SETTINGS_FILES[name]}. Choose another there first.")
        if "docker" in added and _DOCKER.exists():
            text = docker_file.without_runtime(docker_text(_DOCKER.read_bytes()), added["docker"] == "with runtimes")
            is_ours = added["docker"] == "absent" and not docker_settings(text.encode())
            self._write(_DOCKER, None if is_ours else text.encode())
            if not self.ledger.check_mode:
                daemons.reload_docker()
        if "containerd" in added and _CONTAINERD.exists():
            text = containerd_file.without_runtime(os.fsdecode(_CONTAINERD.read_bytes()))
            if added["containerd"] != "there" and text.split()[:-1] == ["version", "="]:
                text = ""
            self._write(_CONTAINERD, None if added["containerd"] == "absent" and not text else os.fsencode(text))

    def _add_to_docker(self) -> None:
        before = read_bytes(str(_DOCKER))
        has_section = "runtimes" in docker_settings(before or b"")
        self._mark("runtimes", "docker", "with runtimes" if has_section else _kind_of(before))
        self._write(_DOCKER, docker_file.with_runtime(docker_text(before or b"")).encode())
        if not self.ledger.check_mode and daemons.reload_docker() and daemons.docker_refuses_runtime(self.shell):
            self._write(_DOCKER, before)
            raise StepFailed(f"Docker does not accept {_DOCKER}, which is as it was. See why: journalctl -u docker")

    def _add_to_containerd(self) -> None:
        before = read_bytes(str(_CONTAINERD))
        tables = _containerd_tables(_CONTAINERD)
        after = os.fsencode(containerd_file.with_runtime(os.fsdecode(before or b""), tables))
        if not self.ledger.check_mode and (fault := _fault_of(after, tables)):
            self._mark("obstacles", "containerd", f"for Kubernetes, add the runtime nvidia by hand, as {fault}")
            return
        self._mark("runtimes", "containerd", _kind_of(before))
        self._owe_restart("containerd")
        self._write(_CONTAINERD, after)

    def _owe_restart(self, engine: str) -> None:
        if start := start_of("/", engine):
            self._mark("restarts", engine, start)

    def _restart(self, engine: str, may_stop_containers: bool) -> None:
        if daemons.containers_run() and not may_stop_containers:
            self.notices.append(
                f"Containers are running, so {engine} was not restarted. {daemons.AFTER_RESTART[engine]}"
            )
        elif self.ledger.check_mode or daemons.restart(engine, self.shell):
            self.changed = True
        else:
            self.notices.append(f"systemd does not run {engine} here. Restart it yourself, for it to find the toolkit.")

    def _marks(self, kind: str) -> dict[str, str | int]:
        return dict(self.ledger.record["marks"].get(kind, {}))

    def _mark(self, kind: str, engine: str, value: str | int) -> None:
        self.ledger.put("marks", kind, {**self._marks(kind), engine: value})

    def _write(self, path: Path, data: bytes | None) -> None:
        """Replace or delete a file of the user's. It keeps its owner and mode, and a link to it stays a link."""
        path = path.resolve()
        if data == read_bytes(str(path)):
            return
        self.changed = True
        self.ledger.changes.note_file(path, None if data is None else describe_content(data))
        if self.ledger.check_mode:
            return
        if data is None:
            path.unlink()
            return
        before = path.stat() if path.exists() else None
        write_atomically(path, data)
        if before:
            os.chown(path, before.st_uid, before.st_gid)


def _kind_of(content: bytes | None) -> str:
    if content is None:
        return "absent"
    return "there" if content.strip() else "empty"


def _containerd_tables(path: Path) -> containerd_file.Tables:
    return containerd_tables(str(program("/", "containerd")), str(path))


def _fault_of(data: bytes, before: containerd_file.Tables) -> str | None:
    """Have containerd read a new config.toml, and return what speaks against it."""
    # Beside the real one, for the sake of relative imports.
    trial = _CONTAINERD.with_name("config.trial~")
    write_atomically(trial, b"")
    try:
        trial.chmod(0o600)  # It may hold a registry's password.
        trial.write_bytes(data)
        after = _containerd_tables(trial)
    except ValueError as error:
        return f"it would not accept one at the end of {_CONTAINERD} ({error})"
    finally:
        trial.unlink()
    if f"{cri_table(after)}.runtimes.nvidia" not in after:
        return f"a file that {_CONTAINERD} imports would override it"
    for name, table in before.items():
        for key, value in table.items():
            if name and value not in containerd_file.UNSET and after.get(name, {}).get(key) != value:
                return f"adding one would change {name}.{key}"
    return None


def _is_the_default(engine: str) -> bool:
    if engine == "docker":
        return docker_settings(read_bytes(str(_DOCKER)) or b"").get("default-runtime") == "nvidia"
    tables = _containerd_tables(_CONTAINERD)
    return tables.get(str(cri_table(tables)), {}).get("default_runtime_name", "")[1:-1] == "nvidia"
