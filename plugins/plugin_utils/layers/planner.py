"""Gathers the layers of a plan, in the order in which they are applied.

The planners are imported only for a request that has a layer, as they are a tenth of a short command's time.
"""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from ..inputs.system import ROLES
from ..model.catalog import Distribution
from ..model.facts import Facts
from ..model.request import Request
from ..model.spec import Spec
from ..solver.machine import machine_for
from ..solver.search import Solution
from .layer import Layer, LayerContext, rehosted


def narrowed(request: Request, facts: Facts | None) -> Request:
    """Held to the versions that are installed, or that the chosen sources have."""
    if not any(spec.name in ("cuda", "cudnn", "tensorrt") for spec in request.system):
        return request
    from . import toolkit

    specs = {spec.name: spec for spec in request.system}
    for bound in toolkit.narrow(request, machine_for(request, facts)):
        specs[bound.name] = Spec(bound.name, specs.get(bound.name, bound).versions & bound.versions)
    return replace(request, system=tuple(specs.values()))


def planned_layers(request: Request, solution: Solution) -> list[Layer]:
    if not request.system and not request.system_upgrade:
        return []
    from . import driver, swap, toolkit

    chosen = solution.system.candidate.versions if solution.system else {}
    versions = {name: version for name, version in chosen.items() if name in ROLES}
    context = LayerContext(request, solution.machine, solution.driver, versions, solution.system)
    found = [*swap.layers(context), *driver.layers(context), *(toolkit.layers(context) if versions else ())]
    ordered = [replace(layer, role=role) for name, role in ROLES.items() for layer in found if layer.name == name]
    # Before the headers, so that they are those of the kernel that will run.
    return [Layer("upgrade", "", "distribution", disk={"/var": 1024})] * request.system_upgrade + ordered


def release_archive(request: Request, system: Distribution) -> dict[str, Any] | None:
    archive = request.catalog.archives.get(system.archive or "")
    if not archive:
        return None
    keyring = archive.keyring and {**archive.keyring, "url": rehosted(archive.keyring["url"], request.archive_url)}
    urls = {name: rehosted(getattr(archive, name), request.archive_url) for name in ("url", "security")}
    return {**urls, "keyring": keyring}
