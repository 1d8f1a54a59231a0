"""The controller's tools, set up from the user's network settings, each when it is first needed."""

from __future__ import annotations

import os
import weakref
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

from ...module_utils.common.commands import Shell, tool_environment
from ...module_utils.common.file_locks import hold
from ...module_utils.stacks.cache import Cache
from ...module_utils.stacks.cache_folders import IN_USE, user_cache
from ..userfiles.libraries import RESOLVERS, python_with
from .certificates import joined_ca_bundle
from .host_files import DRIVER_STUB, MICROMAMBA, conda_file, uv_for_hosts
from .kept import kept
from .network import read_network
from .rattler_client import RattlerClient, resolver_output
from .shared_answers import answered_once


class ControllerTools:
    def __init__(self, archive: Cache, shared: Path | None = None) -> None:
        self.archive = archive  # the user's cache of downloads, or a bundle
        self.shared = shared  # a folder that lasts for one run, and that every host's worker sees
        self.cache = user_cache()
        # For as long as these tools live, `clean` leaves that cache alone.
        weakref.finalize(self, os.close, hold(self.cache / IN_USE))
        self.network = read_network()
        self.ca_bundle = joined_ca_bundle(self.network.ca_bundles, self.cache)
        self.shell = Shell(tool_environment({"env": self.network.env()}, self.ca_bundle))
        self.shell.env.update(UV_CACHE_DIR=str(self.cache / "uv"), PIP_CACHE_DIR=str(self.cache / "pip"))

    @cached_property
    def python(self) -> str:
        """Return a Python that has py-rattler and uv."""
        return python_with(RESOLVERS, self.shell.env)

    @cached_property
    def uv(self) -> str:
        return resolver_output([self.python, "-c", "import uv; print(uv.find_uv_bin())"], self.shell.env).strip()

    @cached_property
    def linux_uv(self) -> str:
        if self.archive.sealed:
            return str(self.archive.find("tools/uv"))
        return uv_for_hosts(self.uv, self.python, self.cache / "uv-for-hosts", self.shell)

    def once(self, question: object, answer: Callable[[], Any]) -> Any:
        """Return `answer()`, which is called only once in a run for all hosts that ask the same `question`."""
        return answered_once(question, answer, self.shared) if self.shared else answer()

    def conda(self, **job: Any) -> Any:
        """Do one of the jobs that rattler_worker.py describes, and return its answer."""
        return RattlerClient(self.python, self.shell.env, self.network.channel, self.cache / "conda").ask(job)

    def interpreter(self, series: str) -> str:
        """Return a Python of the stack's own series: old source packages state their needs only when run under one."""
        prefix = self.cache / f"python-{series}"
        kept(prefix, lambda: self.conda(do="install", specs=[f"python {series}.*", "pip", "wheel"], into=str(prefix)))
        return str(prefix / "bin/python")

    def host_tools(self, driver_stub: bool) -> list[str]:
        """Return the files that a host needs in order to install a lock, and to check it where there is no driver."""
        folder = self.cache / "files"
        files = [conda_file(MICROMAMBA, folder, self.archive, self.conda), self.linux_uv]
        if self.ca_bundle:
            files.append(self.ca_bundle)
        if driver_stub:
            files.append(conda_file(DRIVER_STUB, folder, self.archive, self.conda))
        return files

    def for_host(self, local: bool) -> dict[str, Any]:
        """Return the network settings for a host's installers. An install from a bundle has no channel."""
        channel = None if self.archive.sealed else self.once("channel", lambda: self.conda(do="locate"))
        return {"env": self.network.env(local), "channel": channel}
