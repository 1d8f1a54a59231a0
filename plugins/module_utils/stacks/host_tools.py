"""What the installers on a host share: their programs, caches, settings and scratch folder."""

from __future__ import annotations

import contextlib
import os
import ssl
import time
import weakref
from pathlib import Path
from typing import Any, Iterable, Mapping

from ..common.commands import Shell, tool_environment
from ..common.download import fetch, url_opener
from ..common.file_locks import hold, locked
from .cache import Cache
from .cache_folders import HEAD_START, IN_USE, host_cache, tools_folder


class HostTools:
    def __init__(self, home: Path, network: Mapping[str, Any], cache: Cache, scratch: Path) -> None:
        self.programs = tools_folder(home)  # uv and micromamba
        self.installer_cache = host_cache(home)  # in the installers' own formats
        # For as long as these tools live, `clean` leaves that cache alone.
        weakref.finalize(self, os.close, hold(self.installer_cache / IN_USE))
        self.cache = cache  # the user's cache folder, or a bundle
        self.channel = network["channel"]
        self.scratch = scratch
        self.since = time.time()
        self.ca_bundle = self._ca_bundle()
        self.shell = Shell(tool_environment(network, self.ca_bundle))
        self.shell.env.update(
            UV_CACHE_DIR=str(self.installer_cache / "uv"),
            PIP_CACHE_DIR=str(self.installer_cache / "pip"),
            TMPDIR=str(scratch),
        )

    def wait_for_a_head_start(self) -> None:
        """What a download has unpacked that began before this build counts as this build's own."""
        mark = self.installer_cache / HEAD_START
        if mark.exists():
            with locked(mark), contextlib.suppress(ValueError):
                self.since = min(self.since, float(mark.read_text()))
                mark.write_text("")

    def scratch_file(self, name: str, lines: Iterable[str]) -> Path:
        """Write lines to a file in the scratch folder, and return its path."""
        path = self.scratch / name
        path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        return path

    def _ca_bundle(self) -> str | None:
        """Return a file with the controller's trusted authorities and the host's own. A bare host has none."""
        candidates = (self.programs / "ca.pem", Path(ssl.get_default_verify_paths().cafile or os.devnull))
        bundles = [path.read_bytes() for path in candidates if path.is_file()]
        (self.scratch / "ca.pem").write_bytes(b"\n".join(bundles))
        return str(self.scratch / "ca.pem") if bundles else None


def download(url: str, sha256: str, tools: HostTools) -> Path:
    """Return the file at `url`, which is downloaded unless an earlier run did so."""
    folder = tools.installer_cache / "downloads" / sha256[:16]
    return fetch(url, sha256, folder, url_opener(tools.shell.env, tools.ca_bundle))
