"""Names the hosts that have the same to show as one."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import groupby

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

_SHORTEST_RANGE = 3


def grouped(
    hosts: Iterable[api.HostOutcome], shown: Callable[[api.HostOutcome], Hashable]
) -> list[list[api.HostOutcome]]:
    """Group the hosts by what is `shown` of them. Of one that was never probed, nobody knows what it is like."""
    groups: dict[Hashable, list[api.HostOutcome]] = {}
    for host in hosts:
        is_probed = host.plan or host.state or host.exit_code == 3
        groups.setdefault(shown(host) if is_probed else host.name, []).append(host)
    return list(groups.values())


def names_of(hosts: Sequence[api.HostOutcome]) -> str:
    """Return the names, with a run of numbered ones as an inventory writes it: gpu[01:20]."""
    words = []
    for _, run in groupby(enumerate(host.name for host in hosts), key=lambda pair: _run_of(*pair)):
        names = [name for _, name in run]
        first, last = _numbered(names[0]), _numbered(names[-1])
        if first and last and len(names) >= _SHORTEST_RANGE:
            words.append(f"{first[1]}[{first[2]}:{last[2]}]{first[3]}")
        else:
            words += names
    return ", ".join(words)


def _numbered(name: str) -> re.Match[str] | None:
    return re.fullmatch(r"(.*?)([0-9]{1,9})([^0-9]*)", name)


def _run_of(place: int, name: str) -> Hashable:
    """Return the same for names whose numbers rise as their places do."""
    parts = _numbered(name)
    return (parts[1], int(parts[2]) - place, parts[3]) if parts else name
