"""Builds a stack of a plan, whether it was just solved, is read from a lock or is installed."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from ...module_utils.facts.places import SHARED_HOME
from ..catalog.lookup import leading_role, links_to_driver
from ..model.catalog import Catalog
from ..model.gpus import Gpu
from ..model.stack import CheckPlan, PlannedGpu, Recipe, Stack, StackFault, Target
from .known_faults import faults_of, faults_on, listing
from .machine import Machine


def new_stack(
    name: str,
    machine: Machine,
    catalog: Catalog,
    *,
    versions: dict[str, str],
    builds: Sequence[str],
    source: str | None,
    recipe: Recipe,
    target: Target,
    command: str | None,
) -> Stack:
    """Return the keys that every stack has. `builds`: the ids in its choice."""
    record = machine.installed.get(name)
    stack: Stack = {
        "name": name,
        "path": f"{machine.home}/stacks/{name}/current",
        "role": leading_role(versions, catalog),
        "versions": versions,
        "source": source,
        "recipe": recipe,
        "target": target,
        "command": command,
        "check_plan": check_plan(versions, builds, catalog),
        "proven": record.get("proven") if record and record.get("recipe") == recipe else None,
        "kernel_is_lost": name in machine.lost_kernels,
        "known_faults": stack_faults(versions, recipe.get("conda", ()), target["gpus"], catalog),
    }
    return {**stack, "shared": True} if machine.home == SHARED_HOME else stack


def stack_faults(
    versions: Mapping[str, str], conda: Sequence[str], gpus: Sequence[PlannedGpu], catalog: Catalog
) -> list[StackFault]:
    return listing(faults_of(versions, conda, faults_on(gpus, catalog)))


def target_on(machine: Machine, has_cuda: bool, forced: bool) -> Target:
    """Return what the checks are to expect. A CPU build on a host with a GPU was asked for, so it declines the GPU."""
    return {
        "gpus": planned_gpus(machine.gpus if has_cuda else ()),
        "gpu_declined": machine.gpu_declined or (bool(machine.gpus) and not has_cuda),
        "forced": forced,
    }


def planned_gpus(gpus: Iterable[Gpu]) -> list[PlannedGpu]:
    return [{"name": gpu.name, "capability": gpu.capability} for gpu in gpus]


def check_plan(versions: Mapping[str, str], builds: Sequence[str], catalog: Catalog) -> CheckPlan:
    chosen = [name for name, version in versions.items() if any(id_.startswith(f"{name}-{version}-") for id_ in builds)]
    software = [known for known in catalog.software.values() if known.name in versions]
    return {
        "files": list(dict.fromkeys(path for known in software for path in known.checks)),
        "frameworks": [name for name in catalog.frameworks if name in versions],
        "libraries": [pattern for known in software for pattern in known.libraries],
        "library_prefixes": [prefix for known in software for prefix in known.library_prefixes],
        "on_the_cpu": {
            Path(path).name: known.name
            for known in software
            for path in known.checks
            if "cuda" in versions and _is_on_the_cpu(known.name, versions, builds, catalog)
        },
        "links_to_driver": links_to_driver(versions, catalog),
        "unknown": [name for name in chosen if name not in catalog.builds],
    }


def _is_on_the_cpu(name: str, versions: Mapping[str, str], builds: Sequence[str], catalog: Catalog) -> bool:
    framework = catalog.framework_of(name)
    start = f"{framework.name}-{versions.get(framework.name)}-cpu-" if framework else None
    return bool(start and any(id_.startswith(start) for id_ in builds))
