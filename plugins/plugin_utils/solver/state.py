"""The state of a host's system layers, as the probe found it. A described host's is empty."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ...module_utils.system.kernels import target_kernels
from ..model.container_facts import ContainerFacts
from ..model.facts import DriverUpkeep, Facts, Kernel, KernelBuild, LedgerState, SwapFile
from ..model.layer import Layer
from ..model.versions import numbers


class State(NamedTuple):
    container: bool = False
    apt: bool = True
    kernel: str = ""
    kernels: Mapping[str, Kernel] = {}  # by release
    kernel_builds: Mapping[str, KernelBuild] = {}
    loaded: str | None = None  # the version of the loaded module
    runfile_driver: bool = False
    nvswitch: bool = False
    nvlink5: bool | None = False  # None where only root can tell
    secure_boot: bool = False
    memory: int | None = None  # MiB, as are the sizes of swaps
    swaps: Mapping[str, SwapFile] = {}  # by path
    packages: Mapping[str, str] = {}
    on_hold: Sequence[str] = ()
    upkeep: DriverUpkeep = {}  # noqa: RUF012
    toolkits: Mapping[str, str] = {}
    default_toolkit: str | None = None  # where /usr/local/cuda leads
    ledgers: Mapping[str, LedgerState] = {}
    services: Sequence[str] = ()  # those of NVIDIA's that are enabled
    containers: ContainerFacts | None = None  # None on a described host

    def layer(self, name: str) -> Layer | None:
        """Return the planned layer that was last applied in full."""
        return self.ledgers[name].get("layer") if name in self.ledgers else None

    def stable_release(self, kernel: str) -> str:
        """Return a kernel's stable release, or only its series where its name, such as 6.1.0-25, hides that."""
        build = self.kernel_builds.get(kernel)
        parts = numbers((build and build["version"]) or kernel)[:3]
        return ".".join(map(str, parts if any(parts[2:]) else parts[:2]))

    def is_built_for_next_boot(self, version: str) -> bool:
        """DKMS may have failed for a kernel that came in since, which the next boot would show."""
        return all(self.kernels[name]["driver"] == version for name in target_kernels(self.kernels, self.kernel))

    @property
    def driver_is_adopted(self) -> bool:
        return "driver" in self.ledgers and self.ledgers["driver"].get("adopted", False)

    @property
    def driver_is_ours(self) -> bool:
        """Tell whether dlstack installed the driver, or began to."""
        return "driver" in self.ledgers and not self.driver_is_adopted

    @property
    def built_kind(self) -> str | None:
        """Return whether the module of `built_driver` is the open or the proprietary one."""
        return next((own["kind"] for own in self.kernels.values() if own["driver"] == self.built_driver), None)

    @property
    def built_driver(self) -> str | None:
        """Return the version of the running kernel's module. In a container, that of any installed kernel counts."""
        own = [self.kernels[self.kernel]] if self.kernel in self.kernels else self.kernels.values()
        return max(filter(None, (kernel["driver"] for kernel in own)), key=numbers, default=None)

    @property
    def driver_packages(self) -> dict[str, str]:
        """Return the packages that hold a kernel module's source, with the driver's version."""
        names = (name for name in self.packages if re.fullmatch(r"nvidia-(?!fs).*dkms.*|nvidia-\d{3}", name))
        found = ((name, re.search(r"\d{3}(\.\d+)+", self.packages[name])) for name in names)
        return {name: version[0] for name, version in found if version}

    @property
    def driver_on_disk(self) -> str | None:
        return self.built_driver or next(iter(self.driver_packages.values()), None)


def state_from(facts: Facts) -> State:
    system: Mapping[str, Any] = facts.get("system") or {}
    if not system:
        return State()
    found = {name: system[name] for name in State._fields if name in system}
    return State(**found, kernel=facts["kernel"], loaded=facts["module"]["version"])
