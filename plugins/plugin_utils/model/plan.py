"""The plan: all that was decided for one host. It is JSON, as it passes through Ansible's variables."""

from __future__ import annotations

from typing import Literal, NotRequired, TypedDict

from .layer import Layer
from .stack import PlannedGpu, Stack


class PlannedDriver(TypedDict):
    action: Literal["install", "keep", "none"]
    branch: int | None
    module: str | None
    version: str | None


class ForcedRule(TypedDict):
    rule: str
    reason: str


class ReleaseArchive(TypedDict):
    """Where the packages of a release are kept once it has ended."""

    url: str
    security: str
    keyring: dict[str, str] | None


class PlannedHost(TypedDict):
    os: str
    glibc: str
    home: str
    described: bool  # no real host was looked at
    gpu_found: bool
    gpus: list[PlannedGpu]


class Plan(PlannedHost):
    driver: PlannedDriver
    system: dict[str, str]  # the versions of the system layers, but for the driver
    layers: list[Layer]  # in the order in which they are applied
    stacks: list[Stack]
    notes: list[str]
    archive: NotRequired[ReleaseArchive | None]
    forced: NotRequired[list[ForcedRule]]
