"""Holds a lock's stacks against a host. The lock states their needs, so a later catalog has no say."""

from __future__ import annotations

import shlex
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from ..catalog.lookup import leading_role
from ..inputs.arguments import arguments_for
from ..model.errors import Refusal, listed
from ..model.facts import Facts
from ..model.request import Request
from ..model.versions import at_least, code_for, numbers
from ..solver.clash import Clash
from ..solver.machine import Machine, machine_for

Stack = Mapping[str, Any]
PACKAGES = ("conda", "wheels", "index_options", "build_constraints")


def with_locked_gpus(request: Request, facts: Facts | None) -> Request:
    """A host with no GPU is set up for the lock's, as for baking an image. A lock made with --gpu none stays so."""
    if not request.lock or request.gpus is not None:
        return request
    gpus = request.lock.content["gpus"]
    if gpus == ["none"]:
        return replace(request, gpus=())
    if not gpus or (facts and machine_for(request, facts).gpu_found):
        return request
    known = request.catalog.gpus
    return replace(request, gpus=tuple(gpu["name"] if gpu["name"] in known else gpu["capability"] for gpu in gpus))


def locked_stacks(request: Request, machine: Machine, driver: str | None) -> tuple[list[dict[str, Any]], list[Clash]]:
    """The stacks in the plan's shape, and the clashes that --force overrode."""
    stacks, forced = [], []
    for name, stack in request.lock.stacks.items() if request.lock else ():
        clashes = list(_clashes(stack, machine, driver))
        if clashes and not (request.force and all(clash.forceable for clash in clashes)):
            raise _refusal(name, clashes, request)
        forced += clashes
        stacks.append(_planned(name, stack, request, machine, bool(clashes)))
    return stacks, forced


def _clashes(stack: Stack, machine: Machine, driver: str | None) -> Iterator[Clash]:
    needs, system = stack["needs"], machine.system
    if not at_least(system.glibc, needs["glibc"]):
        yield Clash("glibc", f"It needs glibc {needs['glibc']}, and {system.name} has {system.glibc}.", False)
    if machine.gpus and needs["driver"] and driver and not at_least(driver, needs["driver"]):
        yield Clash("driver-runs-cuda", f"It needs driver {needs['driver']} or later, and the driver is {driver}.")
    for gpu in machine.gpus:
        if "cuda" not in stack["versions"] and stack["recipe"]["pins"]:
            yield Clash(
                "gpu-code", f"It is a CPU build, which cannot use the {gpu.name}. --gpu none takes it as it is."
            )
        for part, archs in needs["gpu_code"].items():
            if not code_for(gpu.capability, archs):
                lacks = f"no code for the {gpu.name} (compute capability {gpu.capability})"
                yield Clash("gpu-code", f"Its {part} has {lacks}, only for {listed(archs)}.")


def _refusal(name: str, clashes: list[Clash], request: Request) -> Refusal:
    assert request.lock
    lines = [f"This host cannot run the stack {name} of {request.lock.path}:", *(f"  {c.reason}" for c in clashes)]
    lines.append("For a lock that serves this host too, run `dlstack lock` with its --gpu, --driver and --os.")
    return Refusal("\n".join(lines), list(dict.fromkeys(clash.rule for clash in clashes)))


def _planned(name: str, stack: Stack, request: Request, machine: Machine, forced: bool) -> dict[str, Any]:
    assert request.lock
    gpus = machine.gpus if "cuda" in stack["versions"] else ()
    # nvcc's default targets are a setting and no package, so they follow the host.
    own = filter(None, {code_for(gpu.capability, stack["needs"]["gpu_code"].get("cuda", ())) for gpu in gpus})
    archs = sorted(own, key=numbers) if stack["recipe"]["nvcc"] else []
    flag = "--bundle" if request.lock.is_bundle else "--lock"
    return {
        "name": name,
        "path": f"{machine.home}/stacks/{name}/current",
        "role": leading_role(stack["versions"]),
        **{key: stack[key] for key in ("versions", "source", "choice")},
        "least_driver": stack["needs"]["driver"],
        "notes": [f"Exactly as {request.lock.path} holds it."],
        "recipe": {**stack["recipe"], "archs": archs or stack["recipe"]["archs"]},
        "lock": {key: stack[key] for key in PACKAGES},
        "locked": True,
        "target": {
            "gpus": [{"name": gpu.name, "capability": gpu.capability} for gpu in gpus],
            "gpu_declined": machine.gpu_declined or (bool(machine.gpus) and not gpus),
            "forced": forced,
        },
        "command": shlex.join(["dlstack", "run", flag, str(request.lock.path), *arguments_for(request)]),
        "fallbacks": [],
    }
