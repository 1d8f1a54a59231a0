"""What the health check is asked for, what its programs return, and what it reports."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple, NotRequired, TypedDict

from .diagnosis import FindingJson
from .gpu_facts import GpuState, Xid

Status = Literal["passed", "warning", "failed", "skipped"]
# "unproven": no fault was found, and nothing was computed. "unknown": the check could not be done.
Verdict = Literal["sound", "warning", "faulty", "unproven", "no-gpu", "unknown"]
CHECKS = (
    *("driver", "count", "fabric-manager", "responds", "xid", "ecc", "retired-rows", "throttling", "pcie", "nvlink"),
    *("fabric", "known-answer", "load", "speed", "all-reduce", "fleet-all-reduce"),
)


class Settings(NamedTuple):
    burn: int | None = None  # seconds
    stack: str = ""
    python: str = ""  # in place of a stack
    gpus: int | None = None  # how many the host should have
    require_gpu: bool = False
    ignore: tuple[str, ...] = ()  # names of checks, and numbers of Xid errors
    timeout: int | None = None
    metrics: str = ""
    address: str = ""
    port: int | None = None
    environment: tuple[tuple[str, str], ...] = ()


class Ran(TypedDict):
    """What came of one program on a host."""

    results: list[dict[str, Any]]
    failure: str | None  # how it ended, unless it ended well
    output: str


class Loaded(TypedDict):
    ran: Ran
    samples: list[GpuState]  # taken while the GPU was at work


class Ranks(TypedDict):
    """One host's share of an all-reduce."""

    python: list[str]  # the command that starts the Python with torch
    gpus: list[str]  # their UUIDs; none for ranks on the CPU
    count: int


class Meeting(TypedDict):
    """Where the hosts of an all-reduce find each other."""

    address: str
    port: int
    hosts: int
    place: int  # this host's, from 0


class Offer(TypedDict):
    """What a host brings to the all-reduce across hosts."""

    ranks: Ranks
    address: str
    port: int
    made: float  # the time, which tells one all-reduce of a playbook from the next


class HealthCheck(TypedDict):
    name: str
    device: Literal["cpu", "gpu"]
    status: Status
    detail: str
    reason: NotRequired[str]  # why it was skipped
    gpu: NotRequired[int]  # nvidia-smi's index
    address: NotRequired[str]  # that GPU's
    cause: NotRequired[str]  # of a failure or a warning: an id of catalog/failures/
    measured: NotRequired[dict[str, Any]]


class GpuHealth(TypedDict):
    index: int | None  # None, as are `uuid` and `state`, for one that the driver does not list
    uuid: str | None
    name: str
    address: str
    verdict: Verdict
    busy: bool
    state: GpuState | None
    xids: list[Xid]


class HostHealth(TypedDict):
    name: str
    verdict: Verdict
    summary: str
    gpus: list[GpuHealth]
    checks: list[HealthCheck]
    findings: list[FindingJson]
    stack: NotRequired[str]  # the path of what the burn used
    error: NotRequired[dict[str, Any]]  # why the check could not be done, or not in full
