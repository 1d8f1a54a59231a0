"""Reads from uv's output which packages stand in the way of a resolution."""

from __future__ import annotations

import contextlib
import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.utils import canonicalize_name

from ...module_utils.common.build_errors import failed_package

_NAME = r"([A-Za-z0-9][\w.-]*?)(?:\[[\w,.-]*\])?(?:\{[^}]*\})?"
_RANGE = r"((?:,?[<>=!~]=?[\d][\w.+!*]*?)*)"
_END = r"(?=[.,]?(?: |$))"
_DEMANDS = re.compile(rf"(?:depends? on|you require) {_NAME}{_RANGE}(?: and {_NAME}{_RANGE})?{_END}")
_FILTERED = re.compile(r"`([\w.-]+)` was filtered by `exclude-newer")
# So uv puts it when an earlier lock had such a release.
_PUBLISHED_LATER = re.compile(rf"(?:^| ){_NAME}{_RANGE} (?:was|were) published after the exclude newer time")
_LACKING = re.compile(
    rf"(?:no versions? of |only (?!include )){_NAME}{_RANGE}{_END}|"
    rf"{_NAME}{_RANGE}(?: \([^)]*\))? (?:has|have) no (?:usable |publish time|wheels)|"
    rf"[Ww]heels are required for `([\w.-]+)`|only the following versions of {_NAME} are"
)


class Complaint(NamedTuple):
    too_early: list[str]  # those that have later releases, which the date keeps out
    lacking: list[str]  # those that have no release, or no wheel, in a range that is wanted
    unknown: list[str]  # those that no index has
    unbuildable: tuple[str, str] | None
    demands: dict[str, list[SpecifierSet]]  # by package, the ranges that are asked of it
    words: set[str]  # every name that it mentions


def read_complaint(output: str) -> Complaint:
    text = " ".join(output.replace("│", " ").split())
    demands: dict[str, list[SpecifierSet]] = defaultdict(list)
    for first, own, second, other in _DEMANDS.findall(text):
        for name, versions in ((first, own), (second, other)):
            with contextlib.suppress(InvalidSpecifier):
                demands[canonicalize_name(name)] += [SpecifierSet(versions)] if versions else []
    failed = failed_package(output)
    lacking = (found[1] or found[3] or found[5] or found[6] for found in _LACKING.finditer(text))
    return Complaint(
        too_early=_names([*_FILTERED.findall(text), *(name for name, _ in _PUBLISHED_LATER.findall(text))]),
        lacking=[] if failed else [name for name in _names(lacking) if name != "the"],
        unknown=_names(re.findall(rf"{_NAME} was not found in the (?:package registry|provided package)", text)),
        unbuildable=failed and (canonicalize_name(failed[0]), failed[1]),
        demands=dict(demands),
        words=set(_names(re.findall(r"[A-Za-z0-9][\w.-]*\w", text))),
    )


def _names(found: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(map(canonicalize_name, found)))
