"""A system layer of a plan."""

from __future__ import annotations

from typing import Any, Literal, TypedDict

LayerAction = Literal["install", "adopt", "keep", "skip", "remove"]


class Layer(TypedDict):
    """The ledger stores it. Later runs read its name, version, source and spec, so those keep their form."""

    name: str
    role: str
    version: str  # under `remove`, the one version to remove; empty for all
    source: str | None
    action: LayerAction
    spec: dict[str, Any]  # for its role; its planner says which keys it has
    notes: list[str]
    problems: list[str]  # why it cannot be installed
    disk: dict[str, int]  # the MiB that it needs, by folder
    memory: int  # the MiB that it needs
    licence: str | None  # the installer that wants one accepted
    probe_url: str | None  # an address that must answer, or else another source is chosen
