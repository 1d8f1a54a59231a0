"""Lists the sets of builds that a stack's SPECs could mean, best first."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from packaging.specifiers import SpecifierSet

from ..catalog.lookup import EXTEND, links_to_driver
from ..model.catalog import SOURCES, Build, Cuda
from ..model.errors import listed
from ..model.spec import Spec
from ..model.versions import at_least, numbers, series_matches, span
from .clash import Clash, Unsolvable
from .companions import distance_from_its_time, goes_with, mismatch_reason, ranked_companions
from .era import cuda_distance, release_rank
from .goal import Candidate, Goal, installed_builds
from .mends import is_mended, mended_sets
from .releases import allowed_builds
from .wheel_url import build_at


def candidates(goal: Goal, flaws: Callable[[Candidate], int] = lambda _: 0) -> Iterator[Candidate]:
    """Yield the candidates, best first. Raise Unsolvable if the SPECs name nothing that exists.

    `flaws` counts the rules that a candidate breaks, so that hopeless sets of companions are never put together.
    """
    options = {component: _builds(component, goal) for component in goal.components}
    companion_options = [_releases(name, goal) for name in goal.optional_companions]
    distances = []
    for offered in companion_options:
        framework = goal.catalog.companions[offered[0].component].framework
        options[framework] = _having_companion(options[framework], offered, goal)
        releases = goal.catalog.builds[framework]
        if any(build.made_for for build in offered):
            distances.append((framework, distance_from_its_time(offered, releases)))
    toolkits = _toolkits(goal)
    sets = [
        (builds, cuda)
        for cuda in toolkits
        for builds in itertools.product(*(_built_for(cuda, offered, goal) for offered in options.values()))
        if _cudnn_agrees(builds)
    ]
    sets += [(builds, cuda) for builds, cuda in mended_sets(options, goal) if cuda in toolkits]
    if not sets:
        raise Unsolvable(Clash("no-such-build", _no_shared_cuda(options, goal), False))
    for builds, cuda in sorted(sets, key=lambda found: _rank(found[0], found[1], distances, goal)):
        if companion_options and flaws(completed(builds, (), cuda, goal)):
            choices = [ranked_companions(offered, builds, goal)[:1] for offered in companion_options]
        else:
            choices = [_worth_trying(offered, builds, cuda, goal, flaws) for offered in companion_options]
        for companions in itertools.product(*choices):
            yield completed(builds, companions, cuda, goal)


def _built_for(cuda: Cuda | None, builds: Sequence[Build], goal: Goal) -> list[Build]:
    series = cuda.series if cuda and not goal.stays_on_cpu(builds[0].component) else None
    return [build for build in builds if build.cuda == series]


def _toolkits(goal: Goal) -> list[Cuda | None]:
    """Return the CUDA series that the stack may have. None stands for a stack for the CPU."""
    known = goal.catalog.cuda
    allowed: list[Cuda | None] = [
        cuda for key, cuda in known.items() if goal.allows("cuda", key) and goal.allows("nvcc", key)
    ]
    if not allowed:
        asked = listed(str(spec) for spec in goal.specs if spec.name in ("cuda", "nvcc") and spec.versions)
        reason = f"{asked} is not known: the catalog has CUDA {listed(known)}. For a newer one, {EXTEND}."
        raise Unsolvable(Clash("release-known", reason, False))
    if any(spec.url for spec in goal.specs) and not goal.names_cuda:
        return [None, *allowed]
    if goal.wants_cuda:
        return allowed
    # A CUDA build on a CPU is a last resort, and the way to keep such a stack that is there already.
    frameworks = [goal.catalog.frameworks.get(name) for name in goal.components]
    if frameworks and all(known and known.cuda_build_runs_on_cpu for known in frameworks):
        return [None, *allowed]
    return [None]


def _releases(component: str, goal: Goal) -> list[Build]:
    """Return the builds that the component's own SPEC allows."""
    spec = goal.spec(component) or Spec(component)
    builds = allowed_builds(spec, goal.catalog, superseded_too=bool(goal.stack.as_of))
    if not builds:
        raise Unsolvable(Clash("release-known", _unknown_release(spec, goal.catalog.builds[component], goal), False))
    return builds


def _builds(component: str, goal: Goal) -> list[Build]:
    """Return the builds of a framework or a library that its SPEC, those of what it carries, and --source allow."""
    spec = goal.spec(component) or Spec(component)
    if spec.url:
        return [build_at(spec.url, component, goal.catalog)]
    builds = _releases(component, goal)
    companions = goal.catalog.companions.values()
    carried = [known.name for known in companions if known.framework == component and not known.optional]
    carried += [known.name for known in goal.catalog.frameworks.values() if known.comes_with == component]
    if component != "cudnn":
        carried.append("cudnn")
    for wanted in filter(None, map(goal.spec, carried)):
        builds = _carrying(builds, spec, wanted)
    framework, source = goal.catalog.frameworks.get(component), goal.stack.source
    if framework and framework.source_order and source:
        offered = listed(dict.fromkeys(SOURCES[build.source] for build in builds))
        builds = [build for build in builds if build.source == source]
        if not builds:
            reason = f"The catalog has no build of {spec} from {SOURCES[source]}, only from {offered}."
            raise Unsolvable(Clash("no-such-build", reason, False))
    return builds


def _carrying(builds: list[Build], spec: Spec, wanted: Spec) -> list[Build]:
    """Return those of the builds of `spec` that come with a version that `wanted` allows."""
    name = wanted.name
    carried = [(build, build.cudnn if name == "cudnn" else build.companions.get(name)) for build in builds]
    # From 10, TensorRT needs no cuDNN, and so goes with any.
    fitting = [build for build, version in carried if (wanted.allows(version) if version else spec.name == "tensorrt")]
    if not fitting:
        has = {version for _, version in carried if version}
        reason = f"No build of {spec} goes with {wanted}: they take {name} {span(has) if has else 'not at all'}."
        raise Unsolvable(Clash("no-such-build", reason, False))
    return fitting


def _having_companion(builds: list[Build], offered: list[Build], goal: Goal) -> list[Build]:
    """Return those of a framework's builds that one of an optional companion's goes with."""
    fitting = [build for build in builds if any(goes_with(companion, build) for companion in offered)]
    if not fitting:
        raise Unsolvable(Clash("no-such-build", mismatch_reason(offered, builds, goal), False))
    return fitting


def _worth_trying(
    offered: list[Build], builds: tuple[Build, ...], cuda: Cuda | None, goal: Goal, flaws: Callable[[Candidate], int]
) -> list[Build]:
    """Return a companion's builds that add the fewest flaws: the best for each set of Pythons and range of NumPy."""
    has_faults = any(line.startswith(offered[0].component) for fault in goal.possible_faults for line in fault.builds)
    alike: dict[object, Build] = {}
    for own in ranked_companions(offered, builds, goal):
        judged_by = (own.python, own.numpy, own.glibc, own.min_gcc, own.archs, own.takes_cudnn, own.wheels)
        alike.setdefault((judged_by, has_faults and own.version), own)
    counts = [(own, flaws(completed(builds, (own,), cuda, goal))) for own in alike.values()]
    fewest = min(count for _, count in counts)
    best: dict[object, Build] = {}
    for own in (own for own, count in counts if count == fewest):
        best.setdefault((own.python, own.numpy), own)
    return list(best.values())[: 1 if fewest else None]


def _unknown_release(spec: Spec, known: tuple[Build, ...], goal: Goal) -> str:
    if spec.variant:
        plain = Spec(spec.name, SpecifierSet(re.sub(r"\+\w+", "", str(spec.versions))))
        if variants := dict.fromkeys(build.variant for build in known if plain.allows(build.version)):
            return f"{plain} has no {spec.variant} build, only {listed(variants)}."
    framework = goal.catalog.frameworks.get(spec.name)
    other_way = f", or name its wheel: '{spec.name} @ URL'" if framework and framework.takes_url else ""
    versions = span(build.version for build in known)
    return f"{spec} is not known: the catalog has {spec.name} {versions}. For another release, {EXTEND}{other_way}."


def _no_shared_cuda(options: dict[str, list[Build]], goal: Goal) -> str:
    def has(component: str) -> str:
        found = sorted({build.cuda for build in options[component] if build.cuda}, key=numbers)
        subject = str(goal.spec(component) or component)
        companions = [name for name in goal.optional_companions if goal.catalog.companions[name].framework == component]
        if companions:
            subject += f" with {listed(str(goal.spec(name)) for name in companions)}"
        return f"{subject} is built for {'CUDA ' + listed(found) if found else 'the CPU only'}"

    asked = [str(spec) for spec in goal.specs if spec.name in ("cuda", "nvcc", "cudnn") and spec.versions]
    return f"No build fits {listed(asked) if asked else 'this request'}: {'; '.join(map(has, options))}."


def _cudnn_agrees(builds: tuple[Build, ...]) -> bool:
    """Tell whether the builds that load cuDNN from outside themselves all take the same major."""
    versions = [build.version if build.component == "cudnn" else build.cudnn for build in builds]
    shared = any(build.component == "cudnn" for build in builds)
    return not shared or len({numbers(version)[0] for version in versions if version}) <= 1


def _rank(
    builds: tuple[Build, ...], cuda: Cuda | None, distances: Sequence[tuple[str, Mapping[str, int]]], goal: Goal
) -> tuple[Any, ...]:
    """`distances`: for each companion that was made for some releases, its framework and the rank of each release."""
    versions = {build.component: build.version for build in builds}
    series = cuda.series if cuda else None
    kept = [build.id for build in builds] == installed_builds(goal) and series == (
        goal.installed and goal.installed.get("cuda")
    )
    unwanted_cuda = bool(cuda) and not goal.wants_cuda
    return (
        not kept or (unwanted_cuda and goal.machine.gpu_declined),
        unwanted_cuda,
        bool(cuda_distance(series, goal.stack)) and not goal.stack.loosened,
        max((ranks.get(versions[framework], 0) for framework, ranks in distances), default=0),
        cannot_start_here(builds, goal),
        [release_rank(build.component, build.version, goal.stack) for build in builds],
        cuda_distance(series, goal.stack),
        _flaws(builds, cuda, goal),
        [list(SOURCES).index(build.source) for build in builds if not goal.system_wide],
        [build.second_choice for build in builds],
        # A wheel that brings its own cuDNN was tested with it.
        [bool(build.conda) for build in builds if not goal.system_wide],
        goal.driver_is_behind(cuda),
        [-number for number in numbers(cuda.series)] if cuda else [],
        [-number for build in builds if build.cuda for number in numbers(build.cuda)],
    )


def cannot_start_here(builds: Sequence[Build], goal: Goal) -> bool:
    """Tell whether a date alone would choose a build that needs a driver to be imported, on a host that has none."""
    if not goal.stack.as_of or goal.machine.described or goal.machine.gpu_found:
        return False
    return any(
        build.cuda and links_to_driver({"cuda": build.cuda, build.component: build.version}, goal.catalog)
        for build in builds
    )


def _flaws(builds: tuple[Build, ...], cuda: Cuda | None, goal: Goal) -> tuple[int, bool]:
    """Return how many features would fail, and whether it takes a mend. A fatal fault is left to its rule."""
    candidate = Candidate(builds, cuda, None, None, None)
    failing = sum(not fault.fatal for fault in goal.faults_of(candidate))
    if goal.driver_is_behind(cuda):
        failing += sum(_fuses_to_ptx(build, goal) for build in builds)
    return failing, is_mended(candidate)


def _fuses_to_ptx(build: Build, goal: Goal) -> bool:
    known = goal.catalog.software.get(build.component)
    return bool(known and known.fuses_to_ptx and series_matches(build.version, SpecifierSet(known.fuses_to_ptx)))


def pythons_for(builds: tuple[Build, ...], goal: Goal) -> list[str]:
    """Return the Pythons that the request allows and every build has, best first."""
    return [python for python in goal.pythons if all(python in build.python for build in builds if build.python)]


def completed(builds: tuple[Build, ...], companions: tuple[Build, ...], cuda: Cuda | None, goal: Goal) -> Candidate:
    """Add the best Python, NumPy and gcc. Where none fits, it stays None for a rule to explain."""
    all_builds = (*builds, *companions)
    pythons = pythons_for(all_builds, goal)
    ranges = [goal.numpy, *(SpecifierSet(build.numpy) for build in all_builds)]
    pairs = (
        (python, numpy.series)
        for python in pythons
        for numpy in goal.numpys
        if python in numpy.python
        and at_least(goal.machine.system.glibc, numpy.glibc)
        and all(series_matches(numpy.series, wanted) for wanted in ranges)
    )
    python, numpy = next(pairs, (next(iter(pythons), None), None))
    gcc = _gcc(all_builds, cuda, goal) if goal.nvcc and cuda else None
    return Candidate(builds, cuda, python, numpy, gcc, companions)


def _gcc(builds: tuple[Build, ...], cuda: Cuda, goal: Goal) -> str | None:
    # Where nvcc's limit is not known, an earlier release's is safe: it has only ever risen.
    limits = (other.max_gcc for other in goal.catalog.cuda.values() if at_least(cuda.series, other.series))
    ceiling = cuda.conda_max_gcc or cuda.max_gcc or max(filter(None, limits), key=numbers)
    floors = [floor for floor in (cuda.min_gcc, *(build.min_gcc for build in builds)) if floor]
    fitting = (gcc for gcc in goal.catalog.gcc if at_least(ceiling, gcc) and all(at_least(gcc, f) for f in floors))
    return next((gcc for gcc in fitting if goal.allows("gcc", gcc)), None)
