"""The kernels that a host has."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Mapping

if TYPE_CHECKING:
    from ...plugin_utils.model.facts import Kernel


def newest(releases: list[str]) -> str | None:
    return max(releases, key=lambda release: [int(part) for part in re.findall(r"\d+", release)], default=None)


def target_kernels(kernels: Mapping[str, Kernel], running: str) -> list[str]:
    """Return the running kernel and the one that the next boot is likely to bring, if they have headers."""
    usable = [release for release, kernel in kernels.items() if kernel["headers"]]
    return [release for release in dict.fromkeys([running, newest(usable)]) if release and release in usable]


def newer_kernel(boot: Path = Path("/boot"), running: str = os.uname().release) -> str | None:
    """Return the newer kernel that a reboot would bring, if any. A container has none."""

    def flavour(release: str) -> str:
        return re.sub(r"^[\d.]+(\+[\w.+]+|-\d+)*-?", "", release)

    installed = [path.name[len("vmlinuz-") :] for path in boot.glob("vmlinuz-*")]
    best = newest([release for release in installed if flavour(release) == flavour(running)])
    return best if running in installed and best != running else None
