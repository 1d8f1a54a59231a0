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
    usable_gpus: list[PlannedGpu]  # the host's own, on which the checks run
    unusable: str | None  # why there are none, where the host has or may have a GPU


class Plan(PlannedHost):
    driver: PlannedDriver
    system: dict[str, str]  # the versions of the system layers, but for the driver
    layers: list[Layer]  # in the order in which they are applied
    stacks: list[Stack]
    notes: list[str]
    archive: ReleaseArchive | None
    forced: NotRequired[list[ForcedRule]]
    problems: list[str]  # what would stop any system layer on this host


class RunPlan(Plan):
    """A plan as the role `plan` leaves it: cleared, resolved, and narrowed to the roles that will run."""

    verify: bool  # whether to run the checks
    hash_files: bool  # whether to read every file of a stack; in check mode too, where no check runs
    fill_cache: bool  # whether the user's cache folder is to hold each stack's downloads
    kernels: list[str]  # the stacks that are to get a Jupyter kernel
    shares_reboot: bool  # the driver is installed after an upgrade, and its role reboots once for both
    can_apply: bool  # False in check mode on a host that has no Python for Ansible's modules
    shared: NotRequired[bool]  # its home is the shared one
    become: NotRequired[bool]  # so its stacks' tasks need sudo. Without the key, they do as the play says
