"""Puts the hosts' reports together: compares their GPUs, and writes the metrics."""

from __future__ import annotations

import time
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from ...module_utils.common.files import write_atomically
from ..diagnosis.health.fleet import speed_checks
from ..diagnosis.health.metrics import metrics_text
from ..diagnosis.health.verdicts import with_checks
from ..model.errors import DlstackError
from ..model.health import HostHealth


def compared(hosts: Sequence[HostHealth], ignored: Mapping[str, Collection[str]]) -> list[HostHealth]:
    """Return the reports with the check `speed`. `ignored` are each host's checks that do not count."""
    speeds = speed_checks(hosts)
    return [
        with_checks(host, speeds[name], ignored[name]) if (name := host["name"]) in speeds else host for host in hosts
    ]


def write_metrics(hosts: Sequence[HostHealth], path: str) -> None:
    try:
        write_atomically(Path(path), metrics_text(hosts, time.time()).encode(errors="replace"))
    except OSError as error:
        raise DlstackError(f"Cannot write the metrics to {path}: {error.strerror}.") from None
