"""Plans the system's CUDA, cuDNN and TensorRT: which versions to prefer, and then each layer."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from packaging.specifiers import SpecifierSet

from ..inputs.specs import parse_system_spec, with_version
from ..model.layer import Layer
from ..model.request import Request, StackRequest
from ..model.spec import Spec, pinned
from ..model.values import text
from ..model.versions import numbers, series
from ..solver.candidates import candidates
from ..solver.clash import Unsolvable
from ..solver.driver import choose_driver
from ..solver.goal import Candidate, Goal
from ..solver.machine import Machine
from ..solver.rules import clashes
from .cuda import cuda_layer, installed_toolkits
from .install_spec import TITLES, asked_source, in_repository, repository_span, users_files
from .layer import LayerContext
from .libraries import Library, library_layer

_LIBRARIES = ("cudnn", "tensorrt")
_RUNTIME_PACKAGES = {"cudnn": r"libcudnn\d+(-cuda-\d+)?", "tensorrt": r"libnvinfer\d+"}


def narrow(request: Request, machine: Machine) -> tuple[Spec, ...]:
    """Return bounds to add to the request: each preference in turn, if something still fits with it."""
    driver = choose_driver(request, machine).version if machine.gpus else None

    def best(bounds: Sequence[Spec]) -> Candidate | None:
        merged: dict[str, SpecifierSet] = {}
        for spec in (*(spec for spec in request.system if spec.name in TITLES), *bounds):
            merged[spec.name] = merged.get(spec.name, SpecifierSet()) & spec.versions
        stack = StackRequest(tuple(Spec(name, versions) for name, versions in merged.items()))
        goal = Goal(stack, machine, request.catalog, driver, system_wide=True)
        try:
            fitting = (found for found in candidates(goal) if not clashes(found, goal))
            return next(fitting, None) or (next(candidates(goal)) if request.force else None)
        except Unsolvable:
            return None

    bounds = list(_from_role_variables(request))

    def prefer(name: str) -> None:
        def take(preferences: Iterable[Spec]) -> None:
            for preference in preferences:
                if best([*bounds, preference]):
                    bounds.append(preference)

        take(_preferences(name, request, machine))
        if name == "cuda":
            take(_toolkits_at_hand(request, machine))
        elif found := best(bounds):
            take(_libraries_at_hand(name, found.versions["cuda"], request, machine))

    for name in ("cuda", "tensorrt"):
        if name == "cuda" or request.layer(name):
            prefer(name)
    chosen = best(bounds)
    # TensorRT before 10 needs a cuDNN, whether or not one was asked for.
    if request.layer("cudnn") or (chosen and "cudnn" in chosen.versions):
        bounds.append(Spec("cudnn"))
        prefer("cudnn")
    return tuple(bounds)


def layers(context: LayerContext) -> Iterator[Layer]:
    planned = {"cuda": cuda_layer(context)}
    for name in filter(context.versions.get, _LIBRARIES):
        planned[name] = library_layer(context, name, planned)
    yield from planned.values()


def _from_role_variables(request: Request) -> Iterator[Spec]:
    for name in filter(request.layer, _LIBRARIES):
        if cuda := request.settings.get(f"{name}_cuda"):
            yield parse_system_spec(with_version("cuda", text(cuda, f"{name}_cuda")))


def _preferences(name: str, request: Request, machine: Machine) -> Iterator[Spec]:
    """Yield versions, best first: what the named source has, what is installed, what the user gave."""
    system, source = machine.system, asked_source(request, name)
    if source == "distribution" and system.toolkit:
        yield pinned(name, system.toolkit)
    if not request.upgrade:
        yield from (pinned(name, version) for version in _installed(name, machine))
    for file in sorted(users_files(request, system, name), key=lambda file: numbers(file.version), reverse=True):
        yield pinned(name, series(file.version) if name == "cuda" else ".".join(file.version.split(".")[:3]))


def _installed(name: str, machine: Machine) -> Iterator[str]:
    if before := machine.state.layer(name):
        yield before["version"]
    if name == "cuda":
        yield from installed_toolkits(machine)
        return
    versions = (v for package, v in machine.state.packages.items() if re.fullmatch(_RUNTIME_PACKAGES[name], package))
    yield from (".".join(map(str, release[:3])) for release in sorted(map(numbers, versions), reverse=True))


def _within_repository(name: str, machine: Machine) -> Spec:
    limits = zip((">=", "<="), repository_span(name, machine.system), strict=False)
    return Spec(name, SpecifierSet(",".join(f"{operator}{limit}" for operator, limit in limits)))


def _libraries_at_hand(name: str, cuda: str, request: Request, machine: Machine) -> Iterator[Spec]:
    """Yield the versions of a library that can be had without a file from the user."""
    source, system = asked_source(request, name), machine.system
    if source in ("auto", "nvidia") and repository_span(name, system) and in_repository("cuda", cuda, system):
        yield _within_repository(name, machine)
    elif source in ("auto", "tarball"):
        for version in sorted({known.version for known in request.catalog.tarballs.values()}, key=numbers)[::-1]:
            if Library(name, version, cuda).known_tarball(request.catalog):
                yield pinned(name, version)


def _toolkits_at_hand(request: Request, machine: Machine) -> Iterator[Spec]:
    source, system = asked_source(request, "cuda"), machine.system
    for name in filter(request.layer, _LIBRARIES):
        for cuda in (file.cuda for file in users_files(request, system, name) if file.cuda):
            # Only a major is certain: from 11 on, one build serves all its series.
            yield pinned("cuda", cuda if numbers(cuda)[0] < 11 else str(numbers(cuda)[0]))
    if source in ("auto", "nvidia") and machine.nvidia_answers and system.nvidia_toolkits:
        yield _within_repository("cuda", machine)
    if source == "auto" and system.toolkit and not machine.nvidia_answers:
        yield pinned("cuda", system.toolkit)
    newest = max((key for key, cuda in request.catalog.cuda.items() if cuda.runfile), key=numbers)
    if source == "runfile" or (source == "auto" and not system.nvidia_toolkits):
        yield Spec("cuda", SpecifierSet(f"<={newest}"))
