"""What the probe reports of a host's container engines."""

from __future__ import annotations

from typing import Literal, TypedDict

# `left`: it needs nothing of dlstack, or would be harmed by it. `private`: only root can read its settings.
EngineState = Literal["configured", "unconfigured", "left", "invalid", "private"]


class Engine(TypedDict):
    state: EngineState
    detail: str  # for the user: why it is left, invalid or private


class Specifications(TypedDict):
    """The CDI specifications of NVIDIA's GPUs."""

    present: bool  # the one that dlstack keeps
    lost_files: list[str]  # those that it names, and the host no longer has
    duplicates: list[str]  # other files that define its devices


class ContainerFacts(TypedDict):
    engines: dict[str, Engine]  # those that are installed
    restarts_owed: list[str]  # the engines that still run as they did before dlstack configured them
    specifications: Specifications
    fragile_containers: int  # running ones that would lose their GPUs if systemd reloaded
    systemd: bool
