"""Resolves a plan into the content of a lock. The order of the keys here is their order in the file."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple, cast

from ..inputs.lock_file import FORMAT
from ..model.catalog import Build, Catalog
from ..model.errors import DlstackError, Refusal, listed
from ..model.lock import NO_GPU, LockContent, LockedStack
from ..model.plan import Plan
from ..model.request import Request
from ..model.stack import Choice, Packages, Recipe, Stack, WithCompiler, with_later_moves
from ..model.versions import numbers, series
from ..resolver.addresses import without_addresses
from ..resolver.lock import resolved
from ..resolver.settling import exact_versions
from ..resolver.tools import ControllerTools
from ..solver.checkout import without_checkout
from ..solver.compiler import only_the_compiler_differs
from ..solver.source_builds import as_built

# Nearly every wheel is built for this or older, so a lock made on a newer system still serves older ones.
PORTABLE_GLIBC = "2.28"


class Earlier(NamedTuple):
    """What a stack had before. A new lock keeps it wherever it still fits."""

    choice: Choice
    packages: Packages
    recipe: Recipe
    locked: LockedStack | None = None  # set if it comes from a lock, and not from an installed stack


def lock_content(
    request: Request, plan: Plan, earlier: Mapping[str, Earlier], tools: ControllerTools, folder: Path
) -> tuple[LockContent, list[str]]:
    """Return the new lock, which is to lie in `folder`, and the warnings to show."""
    stacks, warnings = {}, []
    for planned in plan["stacks"]:
        stack, glibc = _resolve_portably(
            _for_any_host(planned), earlier.get(planned["name"]), plan["glibc"], request.catalog, tools
        )
        warnings += stack["warnings"]
        stacks[stack["name"]] = _with_its_project(_locked(stack, glibc, request.catalog), stack, folder)
    driver = plan["driver"]
    layers = [f"{name}=={version}" for name, version in plan["system"].items()]
    if request.layer("driver") and driver["branch"]:
        layers.insert(0, f"driver=={driver['branch']}")
    content: LockContent = {
        "format": FORMAT,
        "made_for": plan["os"],
        "gpus": [NO_GPU] if request.gpus == () else [*plan["gpus"]],
        "driver": {"branch": driver["branch"], "module": driver["module"]},
        "system": layers,
        "system_source": dict(request.system_sources),
        "stacks": stacks,
    }
    return content, warnings


def _for_any_host(stack: Stack) -> Stack:
    """Return it with no compiler of the host's to rely on, and without the place where that has the project."""
    compilers: dict[str, WithCompiler] = {
        name: {**own, "recipe": without_checkout(own["recipe"])} if "recipe" in own else own
        for name, own in stack.get("with_compiler", {}).items()
    }
    return {
        **stack,
        "host_compiles": False,
        "recipe": without_checkout(stack["recipe"]),
        "with_compiler": compilers,
        "fallbacks": list(map(_for_any_host, stack.get("fallbacks", ()))),
        "other_pythons": list(map(_for_any_host, stack.get("other_pythons", ()))),
    }


def _with_its_project(locked: LockedStack, stack: Stack, folder: Path) -> LockedStack:
    """A plain list leaves no trace in a lock, unless it names folders or checks."""
    if "project" in stack and ("proof" in stack or "leeway" in stack["recipe"]):
        locked["project"] = with_later_moves(stack["project"], stack["lock"])
    if "proof" in stack:
        locked["proof"] = {**stack["proof"], "folder": stack["proof"]["folder"] and "."}
    if "proof" in stack and "origin" in stack:
        locked["origin"] = {**stack["origin"], "folder": os.path.relpath(stack["origin"]["folder"], folder.resolve())}
        locked["origin"].pop("sources", None)
    return locked


def _locked(stack: Stack, glibc: str, catalog: Catalog) -> LockedStack:
    assert stack["source"], "only an installed stack whose record is lost has none"
    packages: dict[str, Any] = dict(without_addresses(stack["lock"], stack["recipe"]))
    locked = {
        "versions": stack["versions"],
        "source": stack["source"],
        "needs": {"glibc": glibc, "driver": stack["least_driver"], "gpu_code": _gpu_code(stack, catalog)},
        "choice": stack["choice"],
        "recipe": stack["recipe"],
        "channel": "conda-forge",
    }
    return cast(LockedStack, locked | packages)


def _resolve_portably(
    planned: Stack, earlier: Earlier | None, host_glibc: str, catalog: Catalog, tools: ControllerTools
) -> tuple[Stack, str]:
    """Resolve for the oldest sensible glibc or, if nothing fits that, the host's. Return the stack and that glibc."""
    floors = [build.glibc for option in (planned, *planned["fallbacks"]) for build in _builds(option, catalog)]
    portable = max([PORTABLE_GLIBC, *floors], key=numbers)
    glibc = min(series(host_glibc), portable, key=numbers)
    keep = earlier.packages if earlier else None
    planned = as_built(planned, earlier.recipe if earlier else None)
    if earlier and only_the_compiler_differs(earlier.recipe, planned["recipe"]):
        planned = {**planned, "recipe": earlier.recipe}  # A lock does not change for the compiler alone.
    if earlier and earlier.locked and _still_answers(earlier.locked, planned, glibc):
        return {**planned, "lock": earlier.packages, "versions": earlier.locked["versions"], "warnings": []}, glibc
    if earlier and not earlier.locked and (as_installed := _as_installed(planned, earlier)):
        return _with_least_glibc(as_installed, glibc, host_glibc, catalog, tools)
    try:
        return resolved(planned, keep, glibc, tools, catalog), glibc
    except DlstackError as error:
        if glibc == series(host_glibc) or error.exit_code != Refusal.exit_code:
            raise
    return resolved(planned, keep, host_glibc, tools, catalog), host_glibc


def _as_installed(planned: Stack, installed: Earlier) -> Stack | None:
    """Return the stack with exactly the installed packages, if it was installed for this very request."""
    if installed.recipe != planned["recipe"]:
        return None
    versions = exact_versions(planned["versions"], installed.packages)
    return {**planned, "fallbacks": [], "lock": installed.packages, "versions": versions, "warnings": []}


def _with_least_glibc(
    stack: Stack, portable: str, host_glibc: str, catalog: Catalog, tools: ControllerTools
) -> tuple[Stack, str]:
    """Return a stack that was resolved for this host, and the portable glibc if its packages serve that one too."""
    if portable == series(host_glibc):
        return stack, portable
    try:
        too_new = _not_among(stack["lock"], resolved(stack, stack["lock"], portable, tools, catalog)["lock"])
    except DlstackError as error:
        if error.exit_code != Refusal.exit_code:
            raise
        return stack, host_glibc
    if not too_new:
        return stack, portable
    warning = (
        f"The lock holds {stack['name']} as it is installed, and so needs glibc {host_glibc}, for {listed(too_new)}. "
        "For older hosts, name their system with --os."
    )
    return {**stack, "warnings": [warning]}, host_glibc


def _not_among(packages: Packages, others: Packages) -> list[str]:
    """Return the names of the packages that have no file in common with the others. A git commit has no hash."""
    files = {row["sha256"] for row in others["conda"]}
    files.update(digest for row in others["wheels"] for digest in row["sha256"])
    names = [row["name"] for row in packages["conda"] if row["sha256"] not in files]
    return names + [row["name"] for row in packages["wheels"] if row["sha256"] and files.isdisjoint(row["sha256"])]


def _still_answers(locked: LockedStack, planned: Stack, glibc: str) -> bool:
    """Tell whether a locked stack can stay exactly as it is, without asking the sources.

    uv only prefers the earlier versions, and drops one that an extra index has for another Python alone.
    """
    # What lies behind a URL, such as a git branch, may have changed.
    has_urls = any("url" in wheel for wheel in locked["wheels"])
    return locked["recipe"] == planned["recipe"] and locked["needs"]["glibc"] == glibc and not has_urls


def _builds(stack: Stack, catalog: Catalog) -> list[Build]:
    return [build for builds in catalog.builds.values() for build in builds if build.id in stack["choice"]["builds"]]


def _gpu_code(stack: Stack, catalog: Catalog) -> dict[str, list[str]]:
    """Return, by component, the compute capabilities that it has code for."""
    cuda = catalog.cuda.get(stack["versions"].get("cuda", ""))
    if not cuda:
        return {}
    # A companion that states no archs has its framework's.
    code = {build.component: list(build.archs) for build in _builds(stack, catalog) if build.archs}
    # The toolkit's own range also stands in for a wheel from a URL, whose code is not known.
    if stack["recipe"]["nvcc"] or code.keys().isdisjoint(catalog.frameworks):
        code["cuda"] = list(cuda.archs)
    return code
