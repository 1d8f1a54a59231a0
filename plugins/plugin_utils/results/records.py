"""The typed parts of what tasks return, besides plans and checks."""

from __future__ import annotations

from typing import Any, Literal, NotRequired, TypedDict

from ..model.diagnosis import FindingJson


class Failure(TypedDict):
    """Why a command failed on a host."""

    exit_code: int
    message: str
    rules: NotRequired[list[str]]  # the rules that refused the request
    suggestions: NotRequired[list[dict[str, Any]]]
    licence: NotRequired[str]  # the terms that the user has to accept
    cause: NotRequired[str]  # the kind of error that the cloud gave
    step: NotRequired[str]  # the task that failed
    unreachable: NotRequired[bool]
    log: NotRequired[str]
    findings: NotRequired[list[FindingJson]]  # the likely causes


class Inspection(TypedDict):
    """The state of a stack before the run changed it."""

    state: Literal["absent", "intact", "outdated", "damaged"]
    problems: list[str]
    may_work: bool  # somebody may rely on it
    home: str
    stack: str
    new_generation: str  # the name that a new generation would get


class Freed(TypedDict):
    path: str
    bytes: int


class HostState(TypedDict):
    """What `diff` shows of a host."""

    driver_loaded: str | None
    driver_installed: str | None
    kernel: str
    toolkits: list[str]
    stacks: dict[str, dict[str, str]]  # the versions of each


class Drift(TypedDict):
    subject: str  # "host", a layer's name, or "stack NAME"
    detail: str


class JupyterServer(TypedDict):
    path: str
    running: bool
    port: int | None
    folder: str | None
    service: str | None
    unit: str | None


class JupyterService(TypedDict):
    """A host's JupyterLab, and how Ansible reaches that host."""

    server: JupyterServer
    connection: str
    ssh: NotRequired[list[str]]  # the arguments for ssh, where that is the connection
