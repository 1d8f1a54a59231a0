"""The request: what the user asks for, checked, with the profile's defaults filled in."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from .catalog import Catalog, Profile
from .layer_kinds import LAYER_KINDS
from .lock import Lock
from .spec import Spec

MAX_NAME = 64


@dataclass(frozen=True)
class StackRequest:
    specs: tuple[Spec, ...]
    given_name: str | None = None
    requirements: tuple[str, ...] = ()
    requirement_files: tuple[str, ...] = ()
    file_lines: tuple[str, ...] = ()
    source: str | None = None
    origin: str | None = None  # the project's file that --from named
    notes: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        name = self.given_name or "-".join(spec.label for spec in self.specs)
        if len(name) > MAX_NAME:
            return f"{name[: MAX_NAME - 9]}-{hashlib.sha256(name.encode()).hexdigest()[:8]}"
        return name

    @property
    def extras(self) -> tuple[str, ...]:
        return (*self.requirements, *self.file_lines)

    def spec(self, name: str) -> Spec | None:
        return next((spec for spec in self.specs if spec.name == name), None)


@dataclass(frozen=True)
class Request:
    profile: Profile
    catalog: Catalog = field(compare=False, repr=False)
    stacks: tuple[StackRequest, ...]
    system: tuple[Spec, ...] = ()
    gpus: tuple[str, ...] | None = None  # None: look at the host. Empty: `--gpu none`.
    os: str | None = None
    driver: str | None = None
    catalog_files: tuple[str, ...] = ()
    force: bool = False
    upgrade: bool = False
    notebook_python: str = "python3"
    implied: tuple[Spec, ...] = ()  # those of `system` that only the profile or a role's variable asks for
    absent: Mapping[str, str] = field(default_factory=dict, hash=False)  # layers to remove, each with a version or ""
    system_sources: tuple[tuple[str, str], ...] = ()  # a layer, and where it must come from
    system_upgrade: bool = False
    settings: Mapping[str, Any] = field(default_factory=dict, compare=False)  # the system roles' own variables
    files_folder: str | None = None
    files: tuple[str, ...] = ()
    nvidia_url: str | None = None
    archive_url: str | None = None
    lock: Lock | None = field(default=None, compare=False)  # its stacks stand in for `stacks`
    kept: Mapping[str, Any] = field(default_factory=dict, compare=False)  # by stack, a choice to keep if it fits
    warnings: tuple[str, ...] = field(default=(), compare=False)  # about variables that have no effect

    @property
    def concerns_system(self) -> bool:
        return bool(self.system or self.system_upgrade or self.absent)

    def layer(self, name: str) -> Spec | None:
        return next((spec for spec in self.system if spec.name == name), None)

    def source_of(self, layer: str) -> str:
        from_role = self.settings.get(f"{LAYER_KINDS[layer].role}_source")
        return dict(self.system_sources).get(layer) or str(from_role or "auto")
