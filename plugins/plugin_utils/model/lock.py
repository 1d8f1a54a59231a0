"""A lock that has been read and checked."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Lock:
    path: Path
    content: Mapping[str, Any]
    is_bundle: bool = False

    @property
    def stacks(self) -> Mapping[str, Mapping[str, Any]]:
        stacks: Mapping[str, Mapping[str, Any]] = self.content["stacks"]
        return stacks
