"""Plans NVIDIA's container toolkit: its release, and whether the engines and the CDI specification need work."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ...module_utils.apt.dpkg import upstream
from ..model.catalog import ContainerToolkit
from ..model.errors import BadInput, Refusal
from ..model.layer import Layer
from ..model.platform import PLATFORM
from ..model.spec import Spec
from ..model.versions import at_least, numbers, span
from ..solver.machine import Machine
from .layer import LayerContext, nvidia_url, planned_layer

NAME = "container-toolkit"
_DISK = {"/usr": 100}


def layers(context: LayerContext) -> Iterator[Layer]:
    request, state = context.request, context.machine.state
    wanted, known = request.layer(NAME), request.catalog.container_toolkit["stable"]
    if not wanted:
        return
    found = [upstream(state.packages.get(name, "")) for name in known.packages]
    installed = found[0]
    serves = bool(installed) and wanted.allows(installed) and at_least(installed, min(known.releases, key=numbers))
    moves = request.upgrade or not serves
    version, series = _newest(wanted, known, installed) if moves else (installed, installed)
    is_whole = set(found) == {version}
    needs_repository = moves or not is_whole
    before = state.layer(NAME)
    source = "nvidia" if needs_repository or (before and before["source"] == "nvidia") else "installed"
    spec = {
        "sources": [_source(context, known)] if source == "nvidia" else [],
        "lockstep": {"packages": known.packages, "family": known.packages, "series": series, "newest": moves},
        "engines": sorted(state.containers["engines"]) if state.containers else [],
    }
    notes = list(_notes(context))
    if not needs_repository and _is_in_order(context, version):
        yield planned_layer(NAME, version, source, "keep", spec, notes=notes)
        return
    problems = list(_engine_problems(context.machine))
    if not is_whole:
        problems += _package_problems(context, known, version)
    yield planned_layer(
        NAME, version, source, spec=spec, notes=notes, problems=problems, disk={} if is_whole else _DISK
    )


def _newest(wanted: Spec, known: ContainerToolkit, installed: str) -> tuple[str, str]:
    """Return the release to expect, and the series within which apt chooses. Its repository may be ahead or behind."""
    named = [clause.version.removesuffix(".*") for clause in wanted.versions if clause.operator == "=="]
    last = max(known.releases, key=numbers)
    later = [version for version in (*named, installed) if version.count(".") == 2 and not at_least(last, version)]
    allowed = [version for version in (*known.releases, *later) if wanted.allows(version)]
    if not allowed:
        reason = f"No release fits {wanted}. The catalog has {span(known.releases)}; name a later one in full."
        raise Refusal(reason, ["release-known"])
    version = max(allowed, key=numbers)
    if not wanted.versions:
        return version, str(numbers(version)[0])
    return version, named[0] if len(named) == len(wanted.versions) == 1 else version


def _source(context: LayerContext, known: ContainerToolkit) -> dict[str, Any]:
    request = context.request
    if known.key not in request.catalog.keys:
        raise BadInput("In the catalog, container_toolkit needs a key that is listed under keys.")
    return {
        "name": "nvidia-container-toolkit",
        "url": nvidia_url(request, f"{known.url}/{PLATFORM.debian}"),
        "suite": "/",
        "key": nvidia_url(request, known.key_url),
        "fingerprint": request.catalog.keys[known.key].fingerprint,
    }


def _has_working_driver(machine: Machine) -> bool:
    return machine.gpu_found and bool(machine.driver)


def _is_in_order(context: LayerContext, version: str) -> bool:
    machine = context.machine
    before, host = machine.state.layer(NAME), machine.state.containers
    if not (host and before and before["version"] == version and machine.state.ledgers[NAME]["intact"]):
        return False
    for name, engine in host["engines"].items():
        # The probe cannot judge settings that only root reads, but it can tell that the engine came later.
        is_new = engine["state"] == "private" and name not in before["spec"]["engines"]
        if is_new or engine["state"] in ("unconfigured", "invalid") or name in host["restarts_owed"]:
            return False
    found = host["specifications"]
    is_missing = _has_working_driver(machine) and not found["present"]
    driver_changes = context.request.layer("driver") and context.driver.action == "install"
    return not (is_missing or found["lost_files"] or found["duplicates"] or driver_changes)


def _notes(context: LayerContext) -> Iterator[str]:
    machine, host = context.machine, context.machine.state.containers
    if not host:
        return
    if not host["engines"]:
        yield "This host has no Docker, containerd or podman, and dlstack installs none. Run this again once it has."
    for name, engine in host["engines"].items():
        if engine["state"] == "left" and engine["detail"]:
            yield f"The container toolkit does not set up {name}: {engine['detail']}."
    if not _has_working_driver(machine) and not context.request.layer("driver"):
        yield "Containers get no GPU until this host has one with a working driver. The toolkit then finds it."
    if not host["systemd"]:
        yield "Without systemd, run /usr/local/sbin/dlstack-cdi-refresh as root after each boot, for podman's sake."


def _engine_problems(machine: Machine) -> Iterator[str]:
    engines = machine.state.containers["engines"] if machine.state.containers else {}
    for engine in engines.values():
        if engine["state"] == "invalid":
            yield f"{engine['detail']}. Mend it first."


def _package_problems(context: LayerContext, known: ContainerToolkit, version: str) -> Iterator[str]:
    system, host = context.machine.system, context.machine.state.containers
    if not at_least(system.glibc, known.glibc):
        yield f"The container toolkit needs glibc {known.glibc}, and {system.name} has {system.glibc}."
    at_risk = host["fragile_containers"] if host and at_least(version, known.reloads_systemd_from) else 0
    if at_risk and not context.request.force:
        yield (
            f"The container toolkit's packages reload systemd, which can take the GPUs from running containers: "
            f"{at_risk} here. Try again once they end, or add --force."
        )
