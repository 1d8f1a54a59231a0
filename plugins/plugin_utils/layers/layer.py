"""A planned system layer, and what its planner may look at."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from ..model.catalog import Distribution
from ..model.errors import BadInput
from ..model.request import Request
from ..solver.driver import Driver
from ..solver.machine import Machine
from ..solver.search import Pick

NVIDIA = "https://developer.download.nvidia.com"
# The machine-learning repositories were left out when NVIDIA changed its key.
_OLD_KEY = "7fa2af80"


@dataclass(frozen=True)
class Layer:
    name: str
    version: str
    source: str | None
    action: Literal["install", "keep", "skip"] = "install"
    spec: Mapping[str, Any] = field(default_factory=dict)  # for its role
    notes: tuple[str, ...] = ()
    problems: tuple[str, ...] = ()  # why it cannot be installed
    disk: Mapping[str, int] = field(default_factory=dict)  # MiB, by folder
    memory: int = 0
    licence: str | None = None  # the installer that wants one accepted
    probe_url: str | None = None  # an address that must answer, or else another source is chosen
    role: str = ""


@dataclass(frozen=True)
class LayerContext:
    request: Request
    machine: Machine
    driver: Driver
    versions: Mapping[str, str]
    pick: Pick | None = None

    def holds(self, name: str, spec: Mapping[str, Any]) -> bool:
        """The layer was applied for this very spec, and all that it made is still there."""
        state = self.machine.state
        layer = state.layer(name)
        return bool(layer and state.ledgers[name]["intact"] and layer["spec"] == json.loads(json.dumps(spec)))


def rehosted(url: str, mirror: str | None) -> str:
    return re.sub(r"^https?://[^/]+", lambda _: mirror, url) if mirror else url


def nvidia_url(request: Request, url: str) -> str:
    return rehosted(url, request.nvidia_url)


def nvidia_source(request: Request, system: Distribution, kind: str = "cuda") -> dict[str, Any] | None:
    """One of the apt module's sources."""
    if not system.nvidia:
        return None
    name = system.nvidia_key if kind == "cuda" else _OLD_KEY
    if not name or name not in request.catalog.keys:
        raise BadInput(f"In the catalog, {system.id} needs an nvidia_key that is listed under keys.")
    url = nvidia_url(request, f"{NVIDIA}/compute/{kind}/repos/{system.nvidia}/x86_64")
    key = request.catalog.keys[name]
    return {
        "name": f"nvidia-{kind}",
        "url": url,
        "suite": "/",
        "key": f"{url}/{name}.pub",
        "fingerprint": key.fingerprint,
    }
