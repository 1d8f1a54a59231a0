"""The controller's tools: py-rattler, uv, the Pythons that resolution needs, and the installers to push to hosts."""

from __future__ import annotations

import hashlib
import importlib.util
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

from ...module_utils.common.commands import (
    Shell,
    blames_the_machine,
    last_lines,
    may_be_the_cache,
    redacted,
    tool_environment,
)
from ...module_utils.common.file_locks import locked
from ...module_utils.common.hashes import key_of
from ...module_utils.stacks.cache import Cache
from ...module_utils.stacks.store import user_cache
from ..model.errors import DlstackError
from .kept import kept
from .network import read_network

# Also in pyproject.toml. A collection from Galaxy cannot bring Python packages, so it fetches these itself.
RESOLVERS = ("py-rattler>=0.30,<0.31", "uv>=0.12,<0.14")
MICROMAMBA = "micromamba >=2.3,<2.10"
DRIVER_STUB = "cuda-driver-dev_linux-64 12.*"


class Unavailable(DlstackError):
    """A source cannot be reached, or lacks what the catalog says it has. Another source may serve."""

    def __init__(self, message: str, exit_code: int = 1) -> None:
        super().__init__(message)
        self.exit_code = exit_code


class ControllerTools:
    def __init__(self, archive: Cache, shared: Path | None = None) -> None:
        """`shared`: a folder that lasts for one run, and that every host's worker sees."""
        self.archive, self.network, self.shared, self.cache = archive, read_network(), shared, user_cache()
        self.shell = Shell(tool_environment({"env": self.network.env()}, self.ca_bundle))
        self.shell.env.update(UV_CACHE_DIR=str(self.cache / "uv"), PIP_CACHE_DIR=str(self.cache / "pip"))

    @cached_property
    def ca_bundle(self) -> str | None:
        content = b"\n".join(dict.fromkeys(Path(path).read_bytes() for path in self.network.ca_bundles))
        path = self.cache / "ca" / hashlib.sha256(content).hexdigest()[:16] / "ca.pem"
        with locked(self.cache / "ca.lock"):
            if content and not (path.exists() and path.read_bytes() == content):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
        return str(path) if content else None

    @cached_property
    def python(self) -> str:
        """A Python that has the resolvers."""
        if importlib.util.find_spec("rattler") and importlib.util.find_spec("uv"):
            return sys.executable
        folder = self.cache / f"resolvers-{hashlib.sha256(repr((RESOLVERS, sys.executable)).encode()).hexdigest()[:8]}"
        python = str(folder / "bin/python")
        with locked(self.cache / "resolvers.lock"):
            if not self.shell.attempt(["env", python, "-c", "import rattler, uv"])[0]:
                self.shell.run([sys.executable, "-m", "venv", "--clear", folder])
                self.shell.run([python, "-m", "pip", "install", *RESOLVERS])
        return python

    @cached_property
    def uv(self) -> str:
        return self._ask(["-c", "import uv; print(uv.find_uv_bin())"]).strip()

    def once(self, question: Any, answer: Callable[[], Any]) -> Any:
        """Hosts that ask the same get the same, and a source that is down is waited for only once."""
        if not self.shared:
            return answer()
        file = self.shared / f"{key_of(question)}.json"
        with locked(file.with_suffix(".lock")):
            if not file.exists():
                try:
                    file.write_text(json.dumps({"answer": answer()}))
                except Unavailable as setback:
                    file.write_text(json.dumps({"setback": [str(setback), setback.exit_code]}))
        reply = json.loads(file.read_text())
        if "setback" in reply:
            raise Unavailable(*reply["setback"])
        return reply["answer"]

    def conda(self, **job: Any) -> Any:
        # -P: this folder's modules must not shadow the standard library's.
        worker = ["-P", str(Path(__file__).with_name("rattler_worker.py"))]
        question = json.dumps({**job, "channel": self.network.channel, "cache": str(self.cache / "conda")})
        reply = json.loads(self._ask(worker, question))
        if "failed" in reply and may_be_the_cache(reply["failed"]):
            shutil.rmtree(self.cache / "conda", ignore_errors=True)
            reply = json.loads(self._ask(worker, question))
        if "unsolvable" in reply:
            raise Unavailable(
                redacted(f"conda-forge cannot supply {', '.join(job['specs'])}:\n{reply['unsolvable']}"), 3
            )
        if blames_the_machine(reply.get("failed", "")):
            raise DlstackError(redacted(f"The resolver could not finish: {reply['failed']}"))
        if "failed" in reply:
            raise Unavailable(redacted(f"Cannot use the conda channel {self.network.channel}: {reply['failed']}"))
        return reply["answer"]

    def interpreter(self, series: str) -> str:
        """A Python of the stack's own series: old source packages state their needs only when run under one."""
        prefix = self.cache / f"python-{series}"
        kept(prefix, lambda: self.conda(do="install", specs=[f"python {series}.*", "pip", "wheel"], into=str(prefix)))
        return str(prefix / "bin/python")

    def host_tools(self, driver_stub: bool) -> list[str]:
        """The files that a host needs in order to install a lock, and to check it where there is no driver."""
        files = [self._conda_file(MICROMAMBA, "bin/micromamba"), self.linux_uv, *filter(None, [self.ca_bundle])]
        if driver_stub:
            files.append(self._conda_file(DRIVER_STUB, "targets/x86_64-linux/lib/stubs/libcuda.so"))
        return files

    def for_host(self, local: bool) -> dict[str, Any]:
        located = not self.archive.sealed
        return {
            "env": self.network.env(local),
            "channel": self.once("channel", lambda: self.conda(do="locate")) if located else None,
        }

    def _conda_file(self, spec: str, path: str) -> str:
        package = spec.split()[0]
        file = self.cache / "files" / Path(path).name

        def fetch() -> None:
            with tempfile.TemporaryDirectory(dir=file.parent) as unpacked:
                if archived := self.archive.find(f"tools/{package}"):
                    Path(shutil.copy(archived, unpacked)).replace(file)
                else:
                    self.conda(do="extract", specs=[spec], package=package, glibc="2.17", into=unpacked)
                    Path(unpacked, path).replace(file)

        self.archive.keep(f"tools/{package}", kept(file, fetch))
        return str(file)

    @cached_property
    def linux_uv(self) -> str:
        if self.archive.sealed:
            return str(self.archive.find("tools/uv"))
        if (platform.system(), platform.machine()) == ("Linux", "x86_64"):
            return self.uv
        target = self.cache / "uv-for-hosts"
        options = ["--target", str(target), "--python", self.python, "--python-platform", "x86_64-manylinux_2_17"]
        self.shell.run([self.uv, "pip", "install", *options, RESOLVERS[1]])
        return str(target / "bin/uv")

    def _ask(self, arguments: list[str], question: str = "") -> str:
        # The controller's own Python may need the variables that are kept from installers.
        env = {**os.environ, **self.shell.env}
        done = subprocess.run([self.python, *arguments], input=question, env=env, capture_output=True, text=True)
        if done.returncode:
            raise DlstackError(
                redacted(f"The resolver stopped with code {done.returncode}:\n{last_lines(done.stderr)}")
            )
        return done.stdout
