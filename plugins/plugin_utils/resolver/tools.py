"""The controller's tools, set up from the user's network settings, each when it is first needed."""

from __future__ import annotations

import os
import re
import weakref
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from ...module_utils.common.commands import Shell, tool_environment
from ...module_utils.common.file_locks import hold
from ...module_utils.stacks.cache import Cache
from ...module_utils.stacks.cache_folders import IN_USE, user_cache
from ..model.errors import Refusal, Unavailable
from ..model.platform import PLATFORM, Platform
from ..model.versions import numbers
from ..userfiles.libraries import RESOLVERS, python_with
from . import controller
from .certificates import joined_ca_bundle
from .host_files import MICROMAMBA, conda_file, driver_stub_of, runs_on_any_host, uv_for_hosts
from .kept import kept
from .network import read_network
from .rattler_client import RattlerClient, resolver_output
from .shared_answers import answered_once

_FIND_UV = (
    "import uv, importlib.metadata as m; print(uv.find_uv_bin()); "
    "print(*(found.read_text('WHEEL') for found in m.distributions(name='uv')))"
)
_NEWEST_BUILD_PYTHON = 11  # Old source packages, and pip 20, need distutils.


class ControllerTools:
    def __init__(self, archive: Cache, shared: Path | None = None, platform: Platform = PLATFORM) -> None:
        self.platform = platform  # the hosts', which need not be the controller's
        self.archive = archive  # the user's cache of downloads, or a bundle
        self.shared = shared  # a folder that lasts for one run, and that every host's worker sees
        self.cache = user_cache()
        # For as long as these tools live, `clean` leaves that cache alone.
        weakref.finalize(self, os.close, hold(self.cache / IN_USE))
        self.network = read_network()
        self.ca_bundle = joined_ca_bundle(self.network.ca_bundles, self.cache)
        self.shell = Shell(tool_environment({"env": self.network.env()}, self.ca_bundle))
        self.shell.env.update(UV_CACHE_DIR=str(self.cache / "uv"), PIP_CACHE_DIR=str(self.cache / "pip"))
        self._build_pythons: dict[str, str] = {}

    @cached_property
    def python(self) -> str:
        """Return a Python that has py-rattler and uv."""
        return python_with(RESOLVERS, self.shell.env)

    @cached_property
    def _own_uv(self) -> tuple[str, str]:
        """Return the path of the controller's uv, and the text of its WHEEL file."""
        printed = self.once("uv", lambda: resolver_output([self.python, "-c", _FIND_UV], self.shell.env))
        path, _, wheel = printed.partition("\n")
        return path, wheel

    @property
    def uv(self) -> str:
        return self._own_uv[0]

    @cached_property
    def linux_uv(self) -> str:
        if self.archive.sealed:
            return str(self.archive.find("tools/uv"))
        if controller.runs_programs_of(self.platform) and runs_on_any_host(self._own_uv[1], self.platform):
            return self.uv
        return uv_for_hosts(self.uv, self.python, self.platform, self.cache / "uv-for-hosts", self.shell)

    def once(self, question: object, answer: Callable[[], Any]) -> Any:
        """Return `answer()`, which is called only once in a run for all hosts that ask the same `question`."""
        return answered_once(question, answer, self.shared) if self.shared else answer()

    def conda(self, **job: Any) -> Any:
        """Do one of the jobs that rattler_worker.py describes, and return its answer."""
        client = RattlerClient(self.python, self.shell.env, self.network.channel, self.cache / "conda", self.platform)
        return client.ask(job)

    def interpreter(self, series: str) -> str:
        """Return a Python that downloads and builds the very wheels that a host's would, as a bundle needs."""
        if not controller.runs_programs_of(self.platform):
            raise Refusal(
                f"A bundle holds wheels that are built as it is packed, so pack it on {self.platform.machine} Linux "
                f"with glibc: this machine is {controller.described()}.",
                ["platform"],
            )
        return self._conda_python(series)

    def build_python(self, series: str) -> str:
        """Return a Python under which source packages state their needs. Old ones do so only under an old one.

        It is of the stack's own series or, as Apple silicon has none before 3.8, of the next that the controller runs.
        """
        if series not in self._build_pythons:
            self._build_pythons[series] = self._this_python_or_the_next(series)
        return self._build_pythons[series]

    def has_build_python(self, series: str) -> bool:
        return series in self._build_pythons or (self.cache / f"python-{series}").is_dir()

    def _this_python_or_the_next(self, series: str) -> str:
        try:
            return self._conda_python(series)
        except Unavailable as error:
            minor = numbers(series)[1]
            is_lacking = error.exit_code == Refusal.exit_code and not controller.runs_programs_of(self.platform)
            if not is_lacking or minor >= _NEWEST_BUILD_PYTHON:
                raise
        return self.build_python(f"3.{minor + 1}")

    def _conda_python(self, series: str) -> str:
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
            files.append(conda_file(driver_stub_of(self.platform), folder, self.archive, self.conda))
        return files

    def for_host(self, local: bool) -> dict[str, Any]:
        """Return the network settings for a host's installers. An install from a bundle has no channel."""
        channel = None if self.archive.sealed else self._channels_address()
        return {"env": self.network.env(local), "channel": channel}

    def _channels_address(self) -> Any:
        """What a bare name stands for never changes, and is kept. An address may hold a password."""
        channel, locate = self.network.channel, partial(self.conda, do="locate")
        if not re.fullmatch(r"[\w-]+", channel):
            return self.once("channel", locate)
        file = self.cache / "files" / f"{channel}.address"
        return kept(file, lambda: file.write_text(locate())).read_text()
