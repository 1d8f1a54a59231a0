"""Ranks releases, Pythons and CUDA for a stack that has a date, or a project's pins to follow. Lower is better."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from packaging.specifiers import SpecifierSet

from ..catalog.dates import days_after, lacks_wheel, released
from ..inputs.requirements import as_requirement, pinned_version
from ..model.request import StackRequest
from ..model.versions import numbers, release_order, series_matches

# Packages, and then their users, take about this long to move to a new Python.
_DAYS_TO_CATCH_ON = 540
_LAST_RESORT = "3.5"  # uv cannot drive it, so nothing can be dated for it


def release_rank(name: str, version: str, stack: StackRequest) -> tuple[bool, tuple[int, ...]]:
    """Put the newest of its time first, and then the later ones, the oldest first. A loosened pin has only those."""
    order = release_order(version)
    if name in stack.loosened or is_after_its_time(name, version, stack):
        return True, order
    return False, tuple(-number for number in order)


def is_after_its_time(name: str, version: str, stack: StackRequest) -> bool:
    return bool(stack.as_of and (released(name, version) or "") > stack.as_of)


def python_rank(python: str, stack: StackRequest) -> tuple[object, ...]:
    """Put first those that the code and the pins can have, then the project's own, then those of its time."""
    if not stack.project and not stack.as_of:
        return ()
    lacking = sum(lacks_wheel(name, version, python) for name, version in pins_among(stack.extras))
    minor, own = numbers(python)[1], stack.project.python if stack.project else None
    distance = (numbers(python) < numbers(own), abs(minor - numbers(own)[1])) if own else ()
    by_date: tuple[object, ...] = ()
    if stack.as_of:
        is_too_new = days_after(released("python", python) or stack.as_of, _DAYS_TO_CATCH_ON) > stack.as_of
        by_date = (is_too_new, minor if is_too_new else -minor)
    is_too_old = numbers(python) < numbers(stack.project.least_python if stack.project else "3")
    return python == _LAST_RESORT, is_too_old, lacking, distance, by_date


def numpy_rank(series: str, stated: SpecifierSet, stack: StackRequest) -> tuple[object, ...]:
    """Put first those that the project allows, and then those nearest to them."""
    if series_matches(series, stated):
        is_late = is_after_its_time("numpy", f"{series}.0", stack)
        return False, is_late, numbers(series) if is_late else ()
    is_later = all(numbers(series) >= numbers(clause.version)[:2] for clause in stated)
    return True, not is_later, numbers(series) if is_later else ()


def cuda_distance(series: str | None, stack: StackRequest) -> float:
    own = stack.project.cuda if stack.project else None
    if not own or not series or series_matches(series, SpecifierSet(f"=={own}")):
        return 0
    return abs(float(series) - float(own))


@cache
def pins_among(lines: tuple[str, ...]) -> list[tuple[str, str]]:
    """Return the name and the version of each line that allows only one release."""
    return list(_pins(lines))


def _pins(lines: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    for wanted in filter(None, map(as_requirement, lines)):
        if not wanted.marker and "*" not in str(wanted.specifier) and (version := pinned_version(wanted)):
            yield wanted.name, version
