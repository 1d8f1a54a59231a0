"""What the probe reports of a host's container engines."""

from __future__ import annotations

from typing import TypedDict


class ContainerFacts(TypedDict):
    engines: list[str]  # those that are installed
