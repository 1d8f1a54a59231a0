"""Gathers the layers of a plan, in the order in which they are applied.

A planner is imported only for a request that has its layer, as they are a tenth of a short command's time.
"""

from __future__ import annotations

import importlib
from collections.abc import Iterator
from dataclasses import replace

from ...module_utils.facts.layer_versions import versions_named
from ..model.distributions import Distribution
from ..model.errors import BadInput
from ..model.facts import Facts, LedgerState
from ..model.layer import Layer
from ..model.layer_kinds import LAYER_KINDS, TOOLKIT_LAYERS, UPGRADE
from ..model.plan import ReleaseArchive
from ..model.request import Request
from ..model.spec import Spec
from ..solver.machine import Machine, machine_for
from ..solver.search import Solution
from .layer import LayerContext, planned_layer, rehosted


def narrowed(request: Request, facts: Facts | None) -> Request:
    """Hold the toolkit's layers to the versions that are installed, or that the chosen sources have."""
    if not any(spec.name in TOOLKIT_LAYERS for spec in request.system):
        return request
    from . import toolkit

    specs = {spec.name: spec for spec in request.system}
    for bound in toolkit.narrow(request, machine_for(request, facts)):
        specs[bound.name] = Spec(bound.name, specs.get(bound.name, bound).versions & bound.versions)
    return replace(request, system=tuple(specs.values()))


def planned_layers(request: Request, solution: Solution) -> list[Layer]:
    chosen = solution.system.candidate.versions if solution.system else {}
    versions = {name: version for name, version in chosen.items() if name in TOOLKIT_LAYERS}
    context = LayerContext(request, solution.machine, solution.driver, versions)
    by_name = {}
    for planner in dict.fromkeys(kind.planner for kind in LAYER_KINDS.values() if request.layer(kind.name)):
        for layer in importlib.import_module(f".{planner}", __package__).layers(context):
            by_name[layer["name"]] = layer
    for name in request.absent.keys() & by_name.keys():
        role = LAYER_KINDS[name].role
        raise BadInput(f"{role}_state is absent, but another layer that is asked for needs {LAYER_KINDS[name].title}.")
    by_name |= {layer["name"]: layer for layer in _removals(request, solution.machine)}
    layers = [by_name[name] for name in LAYER_KINDS if name in by_name]
    if request.system_upgrade:
        # First, so that the driver is built with the headers of the kernel that will run.
        layers.insert(0, planned_layer(UPGRADE, "", "distribution", disk={"/var": 1024}))
    return layers


def _removals(request: Request, machine: Machine) -> Iterator[Layer]:
    """Only what a ledger records is ever removed."""
    for name, version in request.absent.items():
        ledger = machine.state.ledgers.get(name)
        if ledger and not _holds_only_others(ledger, version):
            yield planned_layer(name, version, None, "remove")


def _holds_only_others(ledger: LedgerState, version: str) -> bool:
    if not version or not ledger["versions"]:
        return False
    # What is not one version goes on to the module, which refuses it.
    return versions_named(version, ledger["versions"]) == set()


def release_archive(request: Request, system: Distribution) -> ReleaseArchive | None:
    archive = request.catalog.archives.get(system.archive or "")
    if not archive:
        return None
    mirror = request.archive_url
    return {
        "url": rehosted(archive.url, mirror),
        "security": rehosted(archive.security, mirror),
        "keyring": {**archive.keyring, "url": rehosted(archive.keyring["url"], mirror)} if archive.keyring else None,
    }
