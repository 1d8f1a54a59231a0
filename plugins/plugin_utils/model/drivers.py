"""The catalog's driver branches and their packages."""

# No `from __future__ import annotations`: the loader reads the annotations as objects.
from collections.abc import Mapping
from typing import Annotated, NamedTuple

from .catalog_fields import Dotted, Download, ModuleKind, matching


class DriverBranch(NamedTuple):
    """One branch of NVIDIA's driver."""

    branch: Dotted
    newest: Dotted
    status: Annotated[str, matching("long-term|production|feature|ended")]
    modules: tuple[ModuleKind, ...]
    min_kernel: Dotted | None = None
    max_kernel: Dotted | None = None
    fails_on: tuple[Annotated[str, matching(r"\d+\.\d+(\.\d+)?( before \d+(\.\d+)+)?")], ...] = ()
    runfile: Download | None = None


class DriverPackages(NamedTuple):
    """One naming of the driver's packages, and where it is found. {branch} stands for the branch."""

    name: str
    origin: Annotated[str, matching("nvidia|distribution")]
    systems: Mapping[str, str]  # a distribution's id: its branches, with spaces between
    withdrawn: Mapping[str, str] = {}  # likewise, those that now lead to a later branch
    patched: bool = False  # whether an ended branch is kept building on the release's own kernel
    proprietary: tuple[str, ...] = ()
    open: tuple[str, ...] = ()
    libraries: tuple[str, ...] = ()
    if_present: tuple[str, ...] = ()  # some releases have these apart, others within the libraries
    tools: tuple[str, ...] = ()  # numbered apart from the driver
    persistence: tuple[str, ...] = ()  # what gives an adopted driver the persistence daemon
    desktop: tuple[str, ...] = ()
    fabric: tuple[str, ...] = ()
    nvlink5: tuple[str, ...] = ()  # what such a board needs besides, numbered apart from the driver


class CloudKernel(NamedTuple):
    """The kernel of a cloud's current image of one distribution."""

    version: Dotted
    compiler: str | None = None
