"""Finds the optional companions that a stack asks for, and the builds of them that go with its frameworks."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from functools import cache

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from ..inputs.requirements import as_requirement
from ..model.catalog import SOURCES, Build, Catalog
from ..model.errors import listed
from ..model.platform import marker_environment
from ..model.request import StackRequest
from ..model.spec import Spec
from ..model.versions import numbers, span
from .goal import Goal, frameworks_named


def companion_lines(stack: StackRequest, catalog: Catalog) -> list[tuple[Requirement, bool]]:
    """Return the stack's other packages that are optional companions, each with whether it is only a constraint.

    A wheel that the user names is theirs to match, and so is the companion of a framework that comes from one.
    """
    frameworks = set(frameworks_named(stack, catalog)) - {spec.name for spec in stack.specs if spec.url}
    names = [name for name, known in catalog.companions.items() if known.optional and known.framework in frameworks]
    lines = [
        (wanted, line.startswith("--constraint "))
        for line in stack.extras
        if (wanted := as_requirement(line.removeprefix("--constraint "))) and wanted.name in names
    ]
    own_wheels = {wanted.name for wanted, _ in lines if wanted.url}
    return [(wanted, is_constraint) for wanted, is_constraint in lines if wanted.name not in own_wheels]


def listed_companions(stack: StackRequest, catalog: Catalog, python: str | None) -> tuple[Spec, ...]:
    """Return a Spec for each of those lines that applies. With no `python`, none that has a marker does."""
    lines = [
        (wanted, is_constraint)
        for wanted, is_constraint in companion_lines(stack, catalog)
        if not wanted.marker or (python and wanted.marker.evaluate(marker_environment(python)))
    ]
    asked = {spec.name for spec in stack.specs} | {wanted.name for wanted, is_constraint in lines if not is_constraint}
    return tuple(Spec(wanted.name, wanted.specifier) for wanted, _ in lines if wanted.name in asked)


def companion_sets(builds: Sequence[Build], options: Sequence[Sequence[Build]]) -> Iterator[tuple[Build, ...]]:
    """Yield each way to take, from every list of `options`, one build that goes with the frameworks' `builds`."""
    return itertools.product(*([own for own in offered if _partner(own, builds)] for offered in options))


def companion_rank(companion: Build, builds: Sequence[Build], goal: Goal) -> tuple[object, ...]:
    """Prefer the installed build, then one made for this very build of the framework, and then the newest."""
    framework = _partner(companion, builds)
    assert framework
    return (
        not (goal.installed and companion.id in goal.installed["builds"]),
        companion.yanked,
        companion.cuda != framework.cuda,
        companion.source != framework.source,
        companion.version != framework.version,
        [-number for number in numbers(companion.version)],
    )


def goes_with(companion: Build, framework: Build) -> bool:
    if not _suits_release(companion, framework):
        return False
    # conda-forge compiles with its own C++ library, so its packages and wheels do not mix.
    if "conda-forge" in (companion.source, framework.source):
        return (companion.source, companion.cuda) == (framework.source, framework.cuda)
    if companion.cuda == framework.cuda and framework.source in (companion.source, "url"):
        return True
    return any(fnmatchcase(framework.variant, pattern) for pattern in companion.also_serves)


def mismatch_reason(companions: Sequence[Build], frameworks: Sequence[Build], goal: Goal) -> str:
    """Say why none of the builds that a companion's SPEC allows goes with any that its framework's does."""
    name, framework = companions[0].component, frameworks[0].component
    asked, asked_framework = goal.spec(name), goal.spec(framework) or framework
    opening = f"No build of {asked} goes with {asked_framework}"
    if same_release := [own for own in companions if any(_suits_release(own, build) for build in frameworks)]:
        return f"{opening}: {name} has {_variants(same_release)}, and {framework} has {_variants(frameworks)}."
    takes = {own.version for own in goal.catalog.builds[name] if any(goes_with(own, build) for build in frameworks)}
    needs = {
        build.version for build in goal.catalog.builds[framework] if any(goes_with(own, build) for own in companions)
    }
    reasons = [f"{asked_framework} takes {name} {span(takes)}" if takes else f"{asked_framework} has no {name}"]
    if needs:
        reasons.append(f"{asked} needs {framework} {span(needs)}")
    return f"{opening}: {', and '.join(reasons)}."


def _variants(builds: Sequence[Build]) -> str:
    return listed(dict.fromkeys(f"{build.variant} from {SOURCES[build.source]}" for build in builds))


def _partner(companion: Build, builds: Sequence[Build]) -> Build | None:
    return next((build for build in builds if goes_with(companion, build)), None)


def _suits_release(companion: Build, framework: Build) -> bool:
    return _admits(companion.beside or "", framework.component, framework.version)


@cache
def _admits(beside: str, name: str, version: str) -> bool:
    wanted_name, versions = _parsed(beside)
    return wanted_name == name and versions.contains(version, prereleases=True)


@cache
def _parsed(beside: str) -> tuple[str, SpecifierSet]:
    wanted = Requirement(beside)
    return wanted.name, wanted.specifier
