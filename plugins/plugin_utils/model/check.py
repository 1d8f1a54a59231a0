"""The verdict of one check."""

from __future__ import annotations

from typing import Literal, NotRequired, TypedDict


class Cause(TypedDict):
    """What the traceback of a project's failure tells."""

    text: str  # its end
    module: str | None  # the one that is missing, or that lacks `name`
    name: str | None  # an attribute, or the keyword of an argument
    package: str | None  # the installed one that should have had that module or name
    raised_in: str | None  # the package whose code wanted it


class Check(TypedDict):
    name: str
    device: Literal["cpu", "gpu"]
    status: Literal["passed", "failed", "skipped"]
    detail: str
    reason: NotRequired[str]  # why it was skipped
    gpu: NotRequired[int]  # the index of the GPU that it ran on
    unproven: NotRequired[bool]  # it was skipped, as other jobs had every GPU of one kind
    measured: NotRequired[dict[str, str | float]]  # the figures of a benchmark
    remarks: NotRequired[list[str]]  # what a check that passed had to leave out
    cause: NotRequired[Cause]
    declared: NotRequired[list[str]]  # what the packages that were built turned out to require
    stack: NotRequired[str]
    layer: NotRequired[str]
