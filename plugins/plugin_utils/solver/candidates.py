"""Lists the sets of builds that a stack's SPECs could mean, best first."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any
from urllib.parse import unquote, urlsplit

from packaging.specifiers import SpecifierSet
from packaging.utils import InvalidWheelFilename, parse_wheel_filename

from ..catalog.lookup import EXTEND
from ..inputs.requirements import as_requirement
from ..model.catalog import COMPONENTS, FRAMEWORKS, SOURCES, Build, Catalog, Cuda
from ..model.errors import BadInput, listed
from ..model.request import StackRequest
from ..model.spec import Spec
from ..model.versions import at_least, numbers, series, series_matches, span
from .clash import Clash, Unsolvable
from .machine import Machine

OWNERS = {"torchvision": "torch", "cupy": "chainer"}
_NEED_CUDA = ("cuda", "cudnn", "nvcc", "gcc", "tensorrt", "cupy")


@dataclass(frozen=True)
class Goal:
    """One stack to solve for, on one machine."""

    stack: StackRequest
    machine: Machine
    catalog: Catalog
    driver: str | None
    installed: Mapping[str, Any] | None = None  # the earlier choice, to keep if it still fits
    system_wide: bool = False

    @cached_property
    def components(self) -> list[str]:
        named = {OWNERS.get(spec.name, spec.name) for spec in self.stack.specs}
        # A framework brings the cuDNN that it was built for.
        return [name for name in COMPONENTS if name in named and (name != "cudnn" or not named & set(FRAMEWORKS))]

    @cached_property
    def nvcc(self) -> bool:
        return bool(self.stack.spec("nvcc") or self.stack.spec("gcc"))

    @cached_property
    def numpy(self) -> SpecifierSet:
        """What the user asks of NumPy, as a SPEC or among the other packages."""
        lines = (as_requirement(line.removeprefix("--constraint ")) for line in self.stack.extras)
        ranges = [line.specifier for line in lines if line and line.name == "numpy" and not line.marker]
        ranges += [spec.versions for spec in self.stack.specs if spec.name == "numpy"]
        return SpecifierSet(",".join(map(str, ranges)))

    @cached_property
    def wants_cuda(self) -> bool:
        specs = self.stack.specs
        if any(spec.name in _NEED_CUDA or (spec.variant or "cpu") != "cpu" for spec in specs):
            return True
        return bool(self.machine.gpus and self.components) and not any(spec.variant for spec in specs)

    def allows(self, name: str, version: str) -> bool:
        spec = self.stack.spec(name)
        return not spec or spec.allows(version)


@dataclass(frozen=True)
class Candidate:
    builds: tuple[Build, ...]
    cuda: Cuda | None
    python: str | None
    numpy: str | None
    gcc: str | None

    @property
    def frameworks(self) -> list[Build]:
        return [build for build in self.builds if build.component in FRAMEWORKS]

    @property
    def needs_runtime(self) -> bool:
        """Whether the CUDA libraries have to be added: only torch's wheels bring their own."""
        return bool(self.cuda) and [build.component for build in self.builds] != ["torch"]

    @property
    def choice(self) -> dict[str, Any]:
        return {"builds": [b.id for b in self.builds], "cuda": self.cuda and self.cuda.series, "python": self.python}

    @property
    def versions(self) -> dict[str, str]:
        found = {"python": self.python, "cuda": self.cuda and self.cuda.series}
        for build in self.builds:
            found |= {"cudnn": found.get("cudnn") or build.cudnn, build.component: build.version, **build.companions}
        return {name: value for name, value in {**found, "numpy": self.numpy, "gcc": self.gcc}.items() if value}


def candidates(goal: Goal) -> Iterator[Candidate]:
    """Raises Unsolvable if the SPECs name nothing that exists."""
    options = [_builds(component, goal) for component in goal.components]
    toolkits = _toolkits(goal)
    sets = [
        (builds, cuda)
        for cuda in toolkits
        for builds in itertools.product(*([b for b in o if b.cuda == (cuda and cuda.series)] for o in options))
        if _cudnn_agrees(builds)
    ]
    if not sets:
        raise Unsolvable(Clash("no-such-build", _no_shared_cuda(options, goal), False))
    for builds, cuda in sorted(sets, key=lambda found: _rank(found[0], found[1], goal)):
        yield _completed(builds, cuda, goal)


def _toolkits(goal: Goal) -> list[Cuda | None]:
    known = goal.catalog.cuda
    allowed: list[Cuda | None] = [
        cuda for key, cuda in known.items() if goal.allows("cuda", key) and goal.allows("nvcc", key)
    ]
    if not allowed:
        asked = listed(str(spec) for spec in goal.stack.specs if spec.name in ("cuda", "nvcc") and spec.versions)
        reason = f"{asked} is not known: the catalog has CUDA {listed(known)}. For a newer one, {EXTEND}."
        raise Unsolvable(Clash("release-known", reason, False))
    if any(spec.url for spec in goal.stack.specs) and not any(spec.name in _NEED_CUDA for spec in goal.stack.specs):
        return [None, *allowed]
    if goal.wants_cuda:
        return allowed
    # torch's CUDA wheels also run on a CPU: a last resort, and the way to keep such a stack that is there already.
    return [None, *allowed] if goal.components == ["torch"] else [None]


def _builds(component: str, goal: Goal) -> list[Build]:
    spec = goal.stack.spec(component) or Spec(component)
    if spec.url:
        return [_build_at(spec.url, goal.catalog)]
    known = goal.catalog.builds[component]
    builds = [build for build in known if spec.allows(build.version, build.variant)]
    if not builds:
        raise Unsolvable(Clash("release-known", _unknown_release(spec, known), False))
    for name in ("torchvision", "cupy", "cudnn"):
        wanted = goal.stack.spec(name)
        if wanted and OWNERS.get(name, component) == component != "cudnn":
            carried = [(build, build.cudnn if name == "cudnn" else build.companions.get(name)) for build in builds]
            # From 10, TensorRT needs no cuDNN, and so goes with any.
            builds = [b for b, version in carried if (wanted.allows(version) if version else component == "tensorrt")]
            if not builds:
                has = sorted({version for _, version in carried if version}, key=numbers)
                reason = (
                    f"No build of {spec} goes with {wanted}: they take {name} {span(has) if has else 'not at all'}."
                )
                raise Unsolvable(Clash("no-such-build", reason, False))
    if component == "torch" and (source := goal.stack.source):
        offered = listed(dict.fromkeys(SOURCES[build.source] for build in builds))
        builds = [build for build in builds if build.source == source]
        if not builds:
            reason = f"The catalog has no build of {spec} from {SOURCES[source]}, only from {offered}."
            raise Unsolvable(Clash("no-such-build", reason, False))
    return builds


def _unknown_release(spec: Spec, known: tuple[Build, ...]) -> str:
    if spec.variant:
        plain = Spec(spec.name, SpecifierSet(re.sub(r"\+\w+", "", str(spec.versions))))
        if variants := dict.fromkeys(build.variant for build in known if plain.allows(build.version)):
            return f"{plain} has no {spec.variant} build, only {listed(variants)}."
    other_way = ", or name its wheel: 'torch @ URL'" if spec.name == "torch" else ""
    versions = span(build.version for build in known)
    return f"{spec} is not known: the catalog has {spec.name} {versions}. For another release, {EXTEND}{other_way}."


def _no_shared_cuda(options: list[list[Build]], goal: Goal) -> str:
    def has(builds: list[Build]) -> str:
        found = sorted({build.cuda for build in builds if build.cuda}, key=numbers)
        spec = goal.stack.spec(builds[0].component) or builds[0].component
        return f"{spec} is built for {'CUDA ' + listed(found) if found else 'the CPU only'}"

    asked = [str(spec) for spec in goal.stack.specs if spec.name in ("cuda", "nvcc", "cudnn") and spec.versions]
    return f"No build fits {listed(asked) if asked else 'this request'}: {'; '.join(map(has, options))}."


def _cudnn_agrees(builds: tuple[Build, ...]) -> bool:
    """Those that load cuDNN from outside themselves must take the same major."""
    versions = [build.version if build.component == "cudnn" else build.cudnn for build in builds]
    shared = any(build.component == "cudnn" for build in builds)
    return not shared or len({numbers(version)[0] for version in versions if version}) <= 1


def _rank(builds: tuple[Build, ...], cuda: Cuda | None, goal: Goal) -> tuple[Any, ...]:
    installed = goal.installed or {}
    kept = [b.id for b in builds] == installed.get("builds") and (cuda and cuda.series) == installed.get("cuda")
    unwanted_cuda = bool(cuda) and not goal.wants_cuda
    return (
        not kept or (unwanted_cuda and goal.machine.gpu_declined),
        unwanted_cuda,
        [tuple(-number for number in (*numbers(build.version), 0, 0)[:3]) for build in builds],
        [list(SOURCES).index(build.source) for build in builds if not goal.system_wide],
        # A wheel that brings its own cuDNN was tested with it.
        [bool(build.conda) for build in builds if not goal.system_wide],
        bool(cuda and goal.driver and not at_least(goal.driver, cuda.paired_driver)),
        [-number for number in numbers(cuda.series)] if cuda else [],
    )


def pythons_for(builds: tuple[Build, ...], goal: Goal) -> list[str]:
    ordered = sorted(goal.catalog.python, key=lambda python: python != (goal.installed or {}).get("python"))
    return [
        python
        for python in ordered
        if goal.allows("python", python) and all(python in build.python for build in builds if build.python)
    ]


def _completed(builds: tuple[Build, ...], cuda: Cuda | None, goal: Goal) -> Candidate:
    """Add the best Python, NumPy and gcc. Where none fits, it stays None for a rule to explain."""
    pythons = pythons_for(builds, goal)
    ranges = [goal.numpy, *(SpecifierSet(build.numpy) for build in builds)]
    pairs = (
        (python, numpy.series)
        for python in pythons
        for numpy in goal.catalog.numpy
        if python in numpy.python
        and at_least(goal.machine.system.glibc, numpy.glibc)
        and all(series_matches(numpy.series, wanted) for wanted in ranges)
    )
    python, numpy = next(pairs, (next(iter(pythons), None), None))
    return Candidate(builds, cuda, python, numpy, _gcc(builds, cuda, goal) if goal.nvcc and cuda else None)


def _gcc(builds: tuple[Build, ...], cuda: Cuda, goal: Goal) -> str | None:
    # Where nvcc's limit is not known, an earlier release's is safe: it has only ever risen.
    limits = (other.max_gcc for other in goal.catalog.cuda.values() if at_least(cuda.series, other.series))
    ceiling = cuda.max_gcc or max(filter(None, limits), key=numbers)
    floors = [floor for floor in (cuda.min_gcc, *(build.min_gcc for build in builds)) if floor]
    fitting = (gcc for gcc in goal.catalog.gcc if at_least(ceiling, gcc) and all(at_least(gcc, f) for f in floors))
    return next((gcc for gcc in fitting if goal.allows("gcc", gcc)), None)


def _build_at(url: str, catalog: Catalog) -> Build:
    """A build for `torch @ URL`, from the wheel's name and the most alike of the catalog's builds."""
    filename = unquote(urlsplit(url).path.rpartition("/")[2])
    try:
        name, version, _, tags = parse_wheel_filename(filename)
    except (InvalidWheelFilename, ValueError):
        raise BadInput(f"torch @ URL takes a wheel, and {filename!r} is not a wheel's name.") from None
    platforms = " ".join(tag.platform for tag in tags)
    if name != "torch" or not re.search(r"linux\w*_x86_64", platforms):
        raise BadInput(f"{filename} is not a torch wheel for x86_64 Linux.")
    variant = re.match(r"cu(\d+)(\d)|cpu", version.local or urlsplit(url).path.split("/")[-2])
    if version.local and not variant:
        raise BadInput(f"{filename} is neither a CUDA nor a CPU build.")
    cuda = f"{variant[1]}.{variant[2]}" if variant and variant[1] else None
    alike = [b for b in catalog.builds["torch"] if (b.cuda == cuda if variant else b.source == "pypi")]
    if not alike:
        reason = f"{filename} is built for CUDA {cuda}, for which no torch build is known. To plan with it, {EXTEND}."
        raise Unsolvable(Clash("release-known", reason, False))
    older = [build for build in alike if numbers(build.version) <= version.release]
    nearest = (max if older else min)(older or alike, key=lambda build: numbers(build.version))
    glibc = re.search(r"manylinux_(\d+)_(\d+)", platforms)
    return replace(
        nearest,
        version=version.public,
        source="url",
        package=f"torch @ {url}",
        python=tuple(f"3.{tag.interpreter[3:]}" for tag in tags if re.fullmatch(r"cp3\d+", tag.interpreter)),
        glibc=series(f"{glibc[1]}.{glibc[2]}") if glibc else nearest.glibc,
        companions={},
        guess=f"Best guess for {filename}: it is built like {nearest}. It comes without torchvision.",
    )
