"""Sorts out the options among a recipe's other packages."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence

from packaging.utils import canonicalize_name

from ..inputs.requirements import likely_name


class UserOptions:
    def __init__(self, lines: Sequence[str]) -> None:
        self._options = [line.partition(" ")[::2] for line in lines if line.startswith("-")]
        self._listed = [name for name in map(likely_name, lines) if name]

    def values(self, option: str) -> list[str]:
        return [value for name, value in self._options if name == option]

    def names(self, option: str) -> list[str]:
        """:all: means those that the user lists. The framework and the kernel come as they always do."""
        found = (name for value in self.values(option) for name in (self._listed if value == ":all:" else [value]))
        return list(dict.fromkeys(map(canonicalize_name, found)))

    @property
    def for_installers(self) -> list[str]:
        """Return the lines that a host's installer needs too."""
        sources = ("--index-url", "--extra-index-url", "--find-links", "--trusted-host")
        lines = [f"{name} {value}" for name, value in self._options if name in sources]
        return [*lines, *(f"--no-binary {name}" for name in self.names("--no-binary"))]

    def config_settings(self, package: str) -> list[str]:
        pairs = (value.partition(":")[::2] for value in self.values("--config-settings"))
        return [setting for name, setting in pairs if name == package]

    def uv_settings(self) -> Iterator[str]:
        if self.values("--pre"):
            yield 'prerelease = "allow"'
        if hosts := self.values("--trusted-host"):
            yield f"allow-insecure-host = {json.dumps(hosts)}"
