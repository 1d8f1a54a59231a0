"""The host under examination, as the rules see it, and what a rule may say of it."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ...catalog.lookup import declared_gpu, gpu_by_id, gpu_by_id_range
from ...model.catalog import Build, Catalog
from ...model.distributions import Distribution
from ...model.errors import Refusal
from ...model.facts import Facts
from ...model.gpu_facts import GpuState, PciGpu, SmiGpu
from ...model.gpus import Gpu
from ...model.host_details import DriverDetails, HostDetails, ModuleFile, ModuleTrial
from ...solver.goal import Candidate, Goal
from ...solver.machine import Machine, machine_for
from ..clues import Clues
from ..context import Context
from ..environment import Environment
from ..knowledge import Signature, knowledge
from ..log import Lead, Reading, read
from ..tracebacks import imports_to_repeat
from .questions import logs_imports


@dataclass(frozen=True)
class Observation:
    """A cause that a rule sees on the host. It becomes a finding unless a deeper cause explains it."""

    cause: str
    evidence: str
    clues: Clues = field(default_factory=dict)
    warning: bool = False
    check: str | None = None
    fixes: Sequence[str] = ()  # templates to try before the cause's own
    says: str = ""


@dataclass(frozen=True)
class HostReport:
    details: HostDetails
    context: Context
    log: Reading | None = None  # the user's own, from this host

    @property
    def facts(self) -> Facts:
        return self.details["facts"]

    @property
    def driver(self) -> DriverDetails:
        return self.details["driver"]

    @property
    def catalog(self) -> Catalog:
        return self.context.catalog

    @cached_property
    def environment(self) -> Environment:
        return self.context.environment or Environment(self.details["python"], self.catalog)

    @cached_property
    def trials(self) -> dict[str, ModuleTrial]:
        """Return the imports that say something of their own, and do not merely fail with the driver or a framework."""
        environment, found = self.environment, {}
        for name, trial in environment.modules.items():
            framework = str(environment.clues_for(name)["framework"])
            is_on_top = ":" in name or name in knowledge().dependents
            stands_on_nothing = is_on_top and framework in self.catalog.frameworks and not environment.works(framework)
            if not stands_on_nothing and (self.loaded_version or "libcuda.so" not in trial["output"]):
                found[name] = trial
        return found

    @cached_property
    def logs_imports(self) -> list[str]:
        return logs_imports(self.log, self.catalog)

    def repeats_well(self, text: str) -> bool:
        """Tell whether the import that failed in this part of the log works now."""
        names = list(imports_to_repeat(text))
        return bool(names) and all(map(self.environment.works, names))

    @property
    def in_container(self) -> bool:
        return self.facts["system"]["container"]

    @property
    def working_gpus(self) -> list[SmiGpu]:
        """Return the GPUs that nvidia-smi lists."""
        return self.facts["smi"]["gpus"] if self.facts["smi"] else []

    @property
    def states(self) -> list[GpuState]:
        """Return the condition of each GPU that answers, even where a lost one keeps nvidia-smi from listing any."""
        return self.details["states"]["gpus"]

    @property
    def has_gpu(self) -> bool:
        return bool(self.facts["pci"] or self.working_gpus)

    @property
    def loaded_version(self) -> str | None:
        """Return the version of the driver that runs."""
        return self.working_gpus[0]["driver"] if self.working_gpus else self.facts["module"]["version"]

    def module_for(self, release: str) -> ModuleFile | None:
        """Return the NVIDIA module that is on disk for a kernel."""
        kernel = self.driver["kernels"].get(release)
        return kernel["module"] if kernel else None

    @cached_property
    def machine(self) -> Machine:
        """Return the host as the solver sees it. Where the solver refuses it, the rest can still be examined."""
        request, facts = self.context.request(), self.facts
        try:
            return machine_for(request, facts)
        except Refusal as refusal:
            system = Distribution(facts["os"]["id"], facts["os"]["name"], facts["glibc"] or "0", facts["kernel"])
            gpus = tuple(declared_gpu(name, self.catalog) for name in request.gpus or ())
            return Machine(system, gpus, gpu_found=self.has_gpu, notes=(str(refusal),))

    @property
    def wants_gpu(self) -> bool:
        return bool(self.machine.gpus or self.machine.gpu_found) and not self.machine.gpu_declined

    def gpu_at(self, device: PciGpu) -> Gpu | None:
        return gpu_by_id(device["id"], self.catalog) or gpu_by_id_range(device["id"], self.catalog)

    def candidate(self, cuda: str, *builds: Build) -> Candidate:
        """Return a CUDA series and some installed builds in the form that the solver's rules judge."""
        return Candidate(builds, self.catalog.cuda.get(cuda), None, None, None)

    def goal(self, *specs: str, gcc: str | None = None) -> Goal:
        """Return the goal against which the solver's rules judge an installed build or toolkit."""
        stack = self.context.request(specs=["cuda", *specs]).stacks[0]
        # With a gcc, the toolkit is not the distribution's own, whatever its release.
        machine = self.machine._replace(system=self.machine.system._replace(gcc=gcc, toolkit=None))
        return Goal(stack, machine, self.catalog, self.loaded_version, system_wide=bool(gcc))

    def findings_in(self, output: str, clues: Clues | None = None, *, failed: bool = False) -> list[Observation]:
        """Read a program's output as a log. Guesses are made only if the program failed."""
        leads = read([output], self.catalog, guess=failed).leads
        return [self.observation_of(lead, clues) for lead in leads if not lead.cause.is_chatter]

    def observation_of(self, lead: Lead, clues: Clues | None = None) -> Observation:
        """`clues` are those of the import that printed it."""
        signature = lead.signature
        own = signature if signature.causes[0] is lead.cause else Signature([lead.cause], ())
        found = self.with_the_hosts({**(clues or {}), **lead.clues(self.context)})
        if lead.cause.id == "library-shadowed" and not signature.check and not self.details["library_path"]["folders"]:
            # Nothing comes before the environment's own libraries, so it is one of those that is the wrong one.
            check = None if own.fixes else "{examine}"
            return Observation(
                "cuda-library-missing", lead.hit.evidence, {**found, "own_library": ""}, False, check, own.fixes
            )
        return Observation(lead.cause.id, lead.hit.evidence, found, False, signature.check, own.fixes, own.says)

    def with_the_hosts(self, clues: Clues) -> Clues:
        """Return a log's clues, with what is installed in place of what the log says of it."""
        environment = self.environment
        installed = [each.build.component for each in environment.builds]
        framework = clues.get("framework") or (installed[0] if len(installed) == 1 else None)
        own = environment.clues_for(str(framework)) if framework in installed else environment.clues
        stale = ("in_conda", "on_the_cpu", "build_cuda") if framework in installed else ("in_conda",)
        library = self.driver["libraries"].get("libcuda.so.1")
        of_driver = {"driver_folder": os.path.dirname(library["path"])} if library else {}
        found = {**{name: value for name, value in clues.items() if name not in stale}, **own, **of_driver}
        if "package" in found:
            found["package"] = environment.installed_name(str(found["package"]))
        for name, package in (("installed_framework", framework), ("installed_package", found.get("package"))):
            for each in environment.packages(str(package))[:1]:
                found[name] = environment.as_installed(each)
        if self.working_gpus and environment.works(str(framework)):
            found["framework_works"] = ""
        return found
