"""The one kind of host that dlstack serves, under the name that each tool gives it."""

from __future__ import annotations

from typing import NamedTuple


class Platform(NamedTuple):
    machine: str  # as uname, wheels and NVIDIA's downloads name it
    debian: str
    conda: str


PLATFORM = Platform(machine="x86_64", debian="amd64", conda="linux-64")
