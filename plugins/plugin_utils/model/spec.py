"""A SPEC: a name that the user cares about, and the versions that they allow."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cache, cached_property

from packaging.specifiers import SpecifierSet
from packaging.version import Version

from .versions import series_matches

_BY_SERIES = ("cuda", "cudnn", "tensorrt", "python", "nvcc", "numpy", "gcc", "driver", "container-toolkit")
# It only repackages: mxnet==1.5.1.post0 is the catalog's 1.5.1.
_POST_RELEASE = re.compile(r"\.post\d+")
_OPERATOR_WORDS = {"==": "", "===": "", ">=": "ge", "<=": "le", ">": "gt", "<": "lt", "!=": "ne", "~=": "near"}


@dataclass(frozen=True)
class Spec:
    name: str
    versions: SpecifierSet = field(default_factory=SpecifierSet)
    url: str | None = None
    for_cpu: bool = False  # NAME[cpu]: this framework stays on the CPU, whatever the rest of its stack does

    def allows(self, version: str, variant: str | None = None) -> bool:
        if self.name in _BY_SERIES:
            return series_matches(version, self.versions)
        return not self.versions or _contains(self._clauses, version, variant if "+" in self._clauses else None)

    def allows_exactly(self, version: str) -> bool:
        """Tell whether pip would take the version, where 1.0 and 1.0.post1 are two releases."""
        return SpecifierSet(re.sub(r"\+[\w.]+", "", self._clauses)).contains(version, prereleases=True)

    @cached_property
    def _clauses(self) -> str:
        return str(self.versions)

    @property
    def variant(self) -> str | None:
        """Return the build that the SPEC names: cu110 for `torch==1.7.1+cu110`."""
        return next((clause.version.partition("+")[2] for clause in self.versions if "+" in clause.version), None)

    @property
    def label(self) -> str:
        """Return this SPEC's part of a stack's default name."""
        clauses = sorted(_OPERATOR_WORDS[c.operator] + c.version.removesuffix(".*") for c in self.versions)
        if self.url:
            clauses.append("url")
        if self.for_cpu:
            clauses.append("cpu")
        return re.sub(r"[^a-z0-9.]", "-", "-".join([self.name, *clauses]).lower())

    def __str__(self) -> str:
        if self.name == "swap":
            return f"swap{self.versions}".replace("===", "==")
        name = f"{self.name}[cpu]" if self.for_cpu else self.name
        return f"{name} @ {self.url}" if self.url else f"{name}{self.versions}"

    def __and__(self, other: Spec) -> Spec:
        return Spec(self.name, self.versions & other.versions, self.url or other.url, self.for_cpu or other.for_cpu)


@cache
def _contains(clauses: str, version: str, variant: str | None) -> bool:
    return _range(clauses).contains(_release(version, variant), prereleases=True)


@cache
def _range(clauses: str) -> SpecifierSet:
    return SpecifierSet(_POST_RELEASE.sub("", clauses).replace("===", "=="))


@cache
def _release(version: str, variant: str | None) -> Version:
    return Version(_POST_RELEASE.sub("", version) + (f"+{variant}" if variant else ""))


def pinned(name: str, version: str) -> Spec:
    return Spec(name, SpecifierSet(f"=={version}"))
