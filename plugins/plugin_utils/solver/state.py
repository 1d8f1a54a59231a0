"""The state of a host's system layers, as the probe found it. A described host's is empty."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from ..model.versions import numbers


@dataclass(frozen=True)
class State:
    probed: bool = False
    container: bool = False
    apt: bool = True
    kernel: str = ""
    kernels: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # release: its headers and nvidia module
    loaded: str | None = None  # the version of the loaded module
    runfile_driver: bool = False
    nvswitch: bool = False
    secure_boot: bool = False
    memory: int | None = None  # MiB, as are the sizes of swaps
    swaps: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # path: size, active, private, in_fstab
    packages: Mapping[str, str] = field(default_factory=dict)
    toolkits: Mapping[str, str] = field(default_factory=dict)
    default_toolkit: str | None = None  # where /usr/local/cuda leads
    ledgers: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    services: Sequence[str] = ()  # those of NVIDIA's that are enabled

    def layer(self, name: str) -> Mapping[str, Any] | None:
        """The planned layer that was last applied in full."""
        return self.ledgers.get(name, {}).get("layer")

    @property
    def built_driver(self) -> str | None:
        """The running kernel's module. A container runs another's kernel, so there any of its own counts."""
        own = [self.kernels[self.kernel]] if self.kernel in self.kernels else self.kernels.values()
        return max(filter(None, (kernel["driver"] for kernel in own)), key=numbers, default=None)

    @property
    def driver_packages(self) -> dict[str, str]:
        """The packages that hold a kernel module's source, with the driver's version."""
        names = (name for name in self.packages if re.fullmatch(r"nvidia-(?!fs).*dkms.*|nvidia-\d{3}", name))
        found = ((name, re.search(r"\d{3}(\.\d+)+", self.packages[name])) for name in names)
        return {name: version[0] for name, version in found if version}

    @property
    def driver_on_disk(self) -> str | None:
        return self.built_driver or next(iter(self.driver_packages.values()), None)


def state_from(facts: Mapping[str, Any]) -> State:
    if not facts.get("system"):
        return State()
    found = {known.name: facts["system"][known.name] for known in fields(State) if known.name in facts["system"]}
    return State(**found, probed=True, kernel=facts["kernel"], loaded=facts["module"]["version"])
