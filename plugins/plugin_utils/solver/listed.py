"""Finds the frameworks and companions among a stack's other packages, so that they are judged as SPECs are."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import NamedTuple

from packaging.requirements import Requirement

from ..inputs.requirements import as_requirement, wheel_requirement
from ..inputs.spellings import cuda_beside_name, cuda_in_name, spec_of
from ..model.catalog import Catalog, Companion, Framework, Software
from ..model.platform import marker_environment
from ..model.request import StackRequest
from ..model.spec import Spec
from .goal import frameworks_named
from .releases import allowed_builds


class Line(NamedTuple):
    wanted: Requirement
    known: Software
    is_constraint: bool


def software_lines(stack: StackRequest, catalog: Catalog) -> list[Line]:
    """Return the stack's other packages that are a framework, a part of one or a companion."""
    lines = []
    for line in stack.extras:
        text = line.removeprefix("--constraint ")
        wanted = as_requirement(text) or wheel_requirement(text)
        if wanted and (known := catalog.software_of(wanted.name) or catalog.with_gpu_package(wanted.name)):
            lines.append(Line(wanted, known, text != line))
    return lines


def listed_specs(
    stack: StackRequest, catalog: Catalog, python: str | None, elsewhere: Collection[str] = ()
) -> tuple[Spec, ...]:
    """Return the SPECs that those lines amount to. With no `python`, a line with a marker counts for nothing.

    `elsewhere`: the frameworks that the same request gives a stack of their own.
    """
    lines = [
        line
        for line in software_lines(stack, catalog)
        if _applies(line.wanted, python) and _framework(line, catalog).name not in elsewhere
    ]
    own_wheels = _own_wheels(stack, lines)
    lines = [line for line in lines if line.known.name not in own_wheels]
    named = set(frameworks_named(stack.specs, catalog, with_carried=True))
    asked = {spec.name for spec in stack.specs} | {line.known.name for line in lines if not line.is_constraint}
    present = named | {_framework(line, catalog).name for line in lines if _brings_its_framework(line)}
    specs: list[Spec] = []
    for line in lines:
        framework = _framework(line, catalog).name
        is_optional = isinstance(line.known, Companion) and line.known.optional
        if framework not in present or (is_optional and (line.known.name not in asked or framework in own_wheels)):
            continue
        if is_optional and is_unknown_release(line, catalog):
            continue
        specs += _specs_of(line, catalog, has_spec=framework in named and not is_optional)
    # A framework's own wheel comes alone, so its companions are the user's to add.
    from_urls = {spec.name for spec in specs if spec.url}
    companions = catalog.companions
    return tuple(
        spec for spec in specs if spec.name not in companions or companions[spec.name].framework not in from_urls
    )


def asked_for(stack: StackRequest, catalog: Catalog) -> list[Spec]:
    """Return the SPECs that a refusal is about: the stack's own, and those of its other packages."""
    return [*stack.specs, *(spec for spec in listed_specs(stack, catalog, None) if spec.name in catalog.software)]


def is_unknown_release(line: Line, catalog: Catalog) -> bool:
    """Tell whether a line names a release of a companion that the catalog lacks. That stays an ordinary package."""
    if not isinstance(line.known, Companion) or not line.known.optional or line.wanted.url:
        return False
    return not allowed_builds(spec_of(line.wanted, line.known, catalog), catalog)


def _specs_of(line: Line, catalog: Catalog, has_spec: bool) -> Iterator[Spec]:
    """Yield a line's SPECs. Where the stack has a SPEC for its framework, that decides, and the line is held to it."""
    wanted, known, _ = line
    is_gpu_package = not catalog.software_of(wanted.name)
    if not has_spec:
        yield spec_of(wanted, known, catalog) if not is_gpu_package else Spec(known.name)
    in_name = cuda_in_name(wanted.name) if is_gpu_package or known.packages_are_alike or not has_spec else None
    if cuda := in_name or cuda_beside_name(wanted, known, catalog):
        yield cuda


def _own_wheels(stack: StackRequest, lines: list[Line]) -> set[str]:
    """Return what the user gives by a URL and so has to match, with each framework that a SPEC gives so."""
    from_lines = (line.known for line in lines if line.wanted.url)
    unjudged = {known.name for known in from_lines if not (isinstance(known, Framework) and known.takes_url)}
    return unjudged | {spec.name for spec in stack.specs if spec.url}


def _applies(wanted: Requirement, python: str | None) -> bool:
    return not wanted.marker or bool(python and wanted.marker.evaluate(marker_environment(python)))


def _brings_its_framework(line: Line) -> bool:
    return not line.is_constraint and not (isinstance(line.known, Companion) and line.known.usable_alone)


def _framework(line: Line, catalog: Catalog) -> Framework:
    framework = catalog.framework_of(line.known.name)
    assert framework
    return framework
