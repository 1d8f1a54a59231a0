"""The host under examination, and what a rule may say of it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from ...catalog.lookup import declared_gpu, gpu_by_id, gpu_by_id_range
from ...model.catalog import Catalog, Distribution, Gpu
from ...model.errors import Refusal
from ...model.facts import Facts
from ...model.request import StackRequest
from ...solver.candidates import Goal
from ...solver.machine import Machine, machine_for
from ..clues import Clues
from ..fix_commands import Context
from ..log import leads


@dataclass(frozen=True)
class Observation:
    cause: str
    evidence: str
    clues: Clues = field(default_factory=dict)
    warning: bool = False
    check: str | None = None


@dataclass(frozen=True)
class HostReport:
    facts: Facts
    setting: Context

    @property
    def catalog(self) -> Catalog:
        return self.setting.catalog

    @property
    def driver(self) -> Mapping[str, Any]:
        found: Mapping[str, Any] = self.facts["driver"]
        return found

    @property
    def running(self) -> list[Mapping[str, str]]:
        """The GPUs that nvidia-smi lists."""
        return list(self.facts["smi"]["gpus"]) if self.facts["smi"] else []

    @property
    def has_gpu(self) -> bool:
        return bool(self.facts["pci"] or self.running)

    @property
    def loaded(self) -> str | None:
        """The version of the driver that runs."""
        version: str | None = self.running[0]["driver"] if self.running else self.facts["module"]["version"]
        return version

    @cached_property
    def machine(self) -> Machine:
        """As the solver sees it; where the solver refuses a GPU or platform, the rest can still be examined."""
        request = self.setting.request()
        try:
            return machine_for(request, self.facts)
        except Refusal as refusal:
            system = Distribution(**self.facts["os"], glibc=self.facts["glibc"] or "0", kernel=self.facts["kernel"])
            gpus = tuple(declared_gpu(name, self.catalog) for name in request.gpus or ())
            return Machine(system, gpus, gpu_found=self.has_gpu, notes=(str(refusal),))

    @property
    def wants_gpu(self) -> bool:
        return bool(self.machine.gpus or self.machine.gpu_found) and not self.machine.gpu_declined

    def gpu_at(self, device: Mapping[str, str]) -> Gpu | None:
        return gpu_by_id(device["id"], self.catalog) or gpu_by_id_range(device["id"], self.catalog)

    def goal(self, *specs: str, gcc: str | None = None) -> Goal:
        """What the solver's rules judge an installed build or toolkit against."""
        stack: StackRequest = self.setting.request(specs=["cuda", *specs]).stacks[0]
        # With a gcc, the toolkit is not the distribution's own, whatever its release.
        machine = replace(self.machine, system=replace(self.machine.system, gcc=gcc, toolkit=None))
        return Goal(stack, machine, self.catalog, self.loaded, system_wide=bool(gcc))

    def heard(self, output: str, clues: Clues | None = None, *, failed: bool = False) -> list[Observation]:
        """What a program's output says, read as any log is. Only that of one that failed is worth a guess."""
        return [
            Observation(
                lead.cause.id,
                lead.hit.evidence,
                {**lead.clues(self.setting), **(clues or {})},
                check=lead.signature.check,
            )
            for lead in leads([output], guess=failed)
            if not lead.cause.is_chatter
        ]
