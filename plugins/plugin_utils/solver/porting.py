"""Loosens a project's pins step by step, for a request that nothing fits as it stands. The user's own SPECs stay."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from packaging.specifiers import SpecifierSet

from ..inputs.requirements import as_requirement
from ..inputs.spellings import spec_of
from ..model.catalog import Catalog, Companion
from ..model.request import StackRequest
from ..model.spec import Spec
from ..model.versions import numbers, release_order, series
from .goal import frameworks_named
from .listed import listed_specs
from .releases import allowed_builds

GONE = "that release is not to be had, and this is the next that fits"
PORTED = "the oldest release that fits this host"
Change = Callable[[Spec], Spec | None]


def with_next_releases(stack: StackRequest, catalog: Catalog) -> StackRequest:
    """Move each framework whose release is gone to the next, short of a new major where that can be helped."""

    def change(spec: Spec) -> Spec:
        if spec.name not in catalog.frameworks or allowed_builds(spec, catalog):
            return spec
        versions = sorted((build.version for build in catalog.builds[spec.name]), key=release_order)
        later = next((own for own in versions if numbers(own) >= numbers(_floor(spec) or "0")), None)
        return replace(spec, versions=SpecifierSet(f">={later},<{numbers(later)[0] + 1}")) if later else spec

    return _changed(stack, change, GONE, catalog)


def around_the_frameworks(stack: StackRequest, catalog: Catalog) -> StackRequest:
    """Keep the frameworks, and let Python, CUDA, NumPy and the companions follow them."""
    assert stack.project
    decided = {spec.name for spec in stack.specs if spec.name in catalog.frameworks and (spec.versions or spec.url)}

    def change(spec: Spec) -> Spec | None:
        framework = catalog.framework_of(spec.name)
        if not framework:
            return None if spec.name in ("python", "cuda") else spec
        if framework.name == spec.name and framework.comes_with not in decided:
            return spec
        is_optional = getattr(catalog.software[spec.name], "optional", False)
        if {framework.name, framework.comes_with} & decided:
            return Spec(spec.name) if is_optional else None
        return _from_its_floor(spec)

    python = next(
        (clause.version for clause in (stack.spec("python") or Spec("")).versions if clause.operator[0] in "=>~"), None
    )
    project = stack.project._replace(python=series(f"{python}.0".replace(".*", "")) if python else stack.project.python)
    loosened = _changed(replace(stack, project=project), change, "", catalog)
    return replace(loosened, loosened={**loosened.loosened, "numpy": ""})


def ported(stack: StackRequest, catalog: Catalog) -> StackRequest:
    """Let each framework be any release from its pin on, and all else follow."""
    leading = frameworks_named(stack.specs, catalog)

    def change(spec: Spec) -> Spec:
        return _from_its_floor(spec) if spec.name in catalog.frameworks and (spec.versions or spec.url) else spec

    freed = around_the_frameworks(_changed(stack, change, PORTED, catalog), catalog)
    # A framework that only a companion stood for is still wanted.
    missing = [Spec(name) for name in leading if name not in frameworks_named(freed.specs, catalog)]
    return replace(freed, specs=(*missing, *freed.specs))


def with_others_on_the_cpu(stack: StackRequest, catalog: Catalog) -> StackRequest:
    """Keep the frameworks that the project lists beside its own off the GPU."""
    on_the_gpu = [spec for spec in (*stack.specs, *listed_specs(stack, catalog, None)) if not spec.for_cpu]
    leading = [spec.name for spec in on_the_gpu if spec.name in catalog.frameworks][:1]

    def change(spec: Spec) -> Spec:
        has_a_cpu_build = spec.name in catalog.frameworks and catalog.has_cpu_build(spec.name)
        return replace(spec, for_cpu=True) if has_a_cpu_build and spec.name not in leading else spec

    return _changed(stack, change, "", catalog)


def without_others_that_are_gone(stack: StackRequest, catalog: Catalog) -> StackRequest:
    gone = [name for name, why in stack.loosened.items() if why == GONE and not stack.spec(name)]
    return _changed(stack, lambda spec: None if spec.name in gone else spec, "", catalog)


def mild_steps(stack: StackRequest, catalog: Catalog) -> Iterator[StackRequest]:
    """Yield the requests that move no framework which is to be had, the nearest first."""
    nearest = with_next_releases(stack, catalog)
    freed = around_the_frameworks(nearest, catalog)
    yield from (nearest, with_others_on_the_cpu(nearest, catalog), freed, with_others_on_the_cpu(freed, catalog))
    yield without_others_that_are_gone(freed, catalog)


def port_steps(stack: StackRequest, catalog: Catalog) -> Iterator[StackRequest]:
    freed = ported(stack, catalog)
    yield from (freed, with_others_on_the_cpu(freed, catalog))


def _changed(stack: StackRequest, change: Change, why: str, catalog: Catalog) -> StackRequest:
    """Apply a change to the project's SPECs, and to its lines for frameworks and companions."""
    assert stack.project
    typed, loosened = stack.project.typed, dict(stack.loosened)

    def changed(spec: Spec) -> Spec | None:
        new = spec if spec.name in typed else change(spec)
        if new and new.versions != spec.versions and new.versions:
            loosened[spec.name] = why or loosened.get(spec.name, "")
            framework = catalog.framework_of(spec.name)
            if framework and isinstance(catalog.software[spec.name], Companion) and framework.name not in typed:
                loosened.setdefault(framework.name, "")
        return new

    def changed_line(line: str) -> str | None:
        wanted = as_requirement(line.removeprefix("--constraint "))
        known = catalog.software_of(wanted.name) if wanted else None
        if not wanted or not known or wanted.url:
            is_gpu_part = wanted and catalog.with_gpu_package(wanted.name) and why
            return None if is_gpu_part else line
        spec = spec_of(wanted, known, catalog)
        new = changed(spec)
        return line if new == spec else str(new) if new and not line.startswith("-") else None

    specs = tuple(filter(None, map(changed, stack.specs)))
    lines = tuple(filter(None, map(changed_line, stack.file_lines)))
    return replace(stack, specs=specs or (Spec("python"),), file_lines=lines, loosened=loosened)


def _from_its_floor(spec: Spec) -> Spec:
    return (
        Spec(spec.name, SpecifierSet(f">={_floor(spec) or 0}"), None, spec.for_cpu)
        if spec.versions or spec.url
        else spec
    )


def _floor(spec: Spec) -> str | None:
    bounds = [clause.version for clause in spec.versions if clause.operator[0] in "=>~"]
    bounds += re.findall(r"/\w+-(\d[\d.]*)[^/]*\.whl", spec.url or "")
    return ".".join(map(str, max(map(numbers, bounds)))) if bounds else None
