"""What the installers on a host share: their programs, caches, settings and scratch folder."""

from __future__ import annotations

import os
import ssl
from pathlib import Path
from typing import Any, Iterable, Mapping

from ..common.commands import Shell, tool_environment
from ..common.download import fetch, url_opener
from .cache import Cache


class HostTools:
    def __init__(self, home: Path, network: Mapping[str, Any], archive: Cache, scratch: Path) -> None:
        self.tools, self.cache = home / "tools", home / "cache"
        self.channel, self.archive, self.scratch = network["channel"], archive, scratch
        self.ca_bundle = self._ca_bundle()
        self.shell = Shell(tool_environment(network, self.ca_bundle))
        self.shell.env.update(UV_CACHE_DIR=str(self.cache / "uv"), PIP_CACHE_DIR=str(self.cache / "pip"))

    def file(self, name: str, lines: Iterable[str]) -> Path:
        path = self.scratch / name
        path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        return path

    def _ca_bundle(self) -> str | None:
        """The controller's authorities and the host's own, of which a bare host has none."""
        candidates = (self.tools / "ca.pem", Path(ssl.get_default_verify_paths().cafile or os.devnull))
        bundles = [path.read_bytes() for path in candidates if path.is_file()]
        (self.scratch / "ca.pem").write_bytes(b"\n".join(bundles))
        return str(self.scratch / "ca.pem") if bundles else None


def download(url: str, sha256: str, place: HostTools) -> Path:
    return fetch(url, sha256, place.cache / "downloads" / sha256[:16], url_opener(place.shell.env, place.ca_bundle))
