"""The request: what the user asks for, checked, with the profile's defaults filled in."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ...module_utils.common.hashes import sha256_of_text
from .catalog import Catalog, Profile
from .layer_kinds import LAYER_KINDS
from .lock import Lock
from .project import Folder, Origin, Project
from .spec import Spec
from .values import switch

MAX_NAME = 64
STACK_NAME = re.compile(rf"[A-Za-z0-9][A-Za-z0-9._-]{{0,{MAX_NAME - 1}}}")


@dataclass(frozen=True)
class StackRequest:
    specs: tuple[Spec, ...]
    given_name: str | None = None
    requirements: tuple[str, ...] = ()
    requirement_files: tuple[str, ...] = ()
    file_lines: tuple[str, ...] = ()
    without: tuple[str, ...] = ()  # the packages whose lines in files do not count
    source: str | None = None
    origin: str | None = None  # what --from named
    notes: tuple[str, ...] = ()
    project: Project | None = field(default=None, hash=False)
    place: Origin | None = field(default=None, hash=False)  # of the project, or of the file that lists `folders`
    is_named_by_user: bool = True
    as_of: str | None = None
    typed_date: str | None = None  # what --as-of was given
    port: bool = False
    imports: tuple[str, ...] = ()
    smoke: str | None = None
    conda: tuple[str, ...] = ()  # from --conda
    native: tuple[str, ...] = ()  # what the project lists or needs from conda-forge
    folders: tuple[Folder, ...] = field(default=(), hash=False)
    editable: tuple[str, ...] = ()  # the lines of git requirements that are to be checked out
    loosened: Mapping[str, str] = field(default_factory=dict, hash=False)  # the pins that must move, each with why

    @property
    def may_move_pins(self) -> bool:
        """Tell whether the project's own pins may yield where they cannot be kept."""
        return bool(self.project and (self.project.is_folder or self.port or self.as_of))

    @property
    def repeats_its_specs(self) -> bool:
        """Tell whether its command has a plain list's SPECs as if they were typed. They could then not be moved."""
        return not self.project or (self.project.is_a_plain_list and not self.may_move_pins)

    @property
    def name(self) -> str:
        name = self.given_name or "-".join(spec.label for spec in self.specs)
        if len(name) > MAX_NAME:
            return f"{name[: MAX_NAME - 9]}-{sha256_of_text(name)[:8]}"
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
    adopt: bool = False  # a driver that dlstack did not install is to be looked after
    shared: bool = False  # the stacks are for every user of the host
    settings: Mapping[str, Any] = field(default_factory=dict, compare=False)  # the system roles' own variables
    files_folder: str | None = None
    files: tuple[str, ...] = ()
    nvidia_url: str | None = None
    archive_url: str | None = None
    lock: Lock | None = field(default=None, compare=False)  # its stacks stand in for `stacks`
    kept: Mapping[str, Any] = field(default_factory=dict, compare=False)  # by stack, a choice to keep if it fits
    is_remote: bool = False  # a project's files have to be sent to the host
    warnings: tuple[str, ...] = field(default=(), compare=False)  # about variables that have no effect

    @property
    def concerns_system(self) -> bool:
        return bool(self.system or self.system_upgrade or self.absent)

    @property
    def desktop(self) -> bool:
        """Whether the driver is to have its OpenGL, Vulkan and X libraries."""
        return switch(self.settings.get("nvidia_driver_desktop"), "nvidia_driver_desktop")

    def layer(self, name: str) -> Spec | None:
        return next((spec for spec in self.system if spec.name == name), None)

    def source_of(self, layer: str) -> str:
        from_role = self.settings.get(f"{LAYER_KINDS[layer].role}_source")
        return dict(self.system_sources).get(layer) or str(from_role or "auto")
