"""Works out which CUDA a project was made for, from the signs in its list of packages."""

from __future__ import annotations

import re
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from ...catalog.names import is_listed
from ...model.catalog import Framework
from ...model.errors import BadInput, listed
from .packages import ProjectPackage

_NO_CUDA = "none"
_BUILD_TAG = re.compile(r"(?<![a-z])cu(?:da)?(?:(\d+)\.(\d)|(1\d)x?(?!\d)|(\d+)(\d))")


class _Trust(IntEnum):
    """How far a sign is believed."""

    INDEX = 1
    TOOLKIT = 2
    BUILD = 3


class _Sign(NamedTuple):
    trust: _Trust
    series: str
    line: str


def cuda_series(packages: list[ProjectPackage], path: Path) -> str | None:
    """Return the series that the most trusted signs agree on, or None if there are none or they say CPU."""
    signs = [sign for package in packages if (sign := _sign(package))]
    most = max((sign.trust for sign in signs), default=None)
    lines = {sign.series: sign.line for sign in signs if sign.trust == most}
    # A build for "11x" says only 11, and agrees with 11.3.
    exact = [series for series in lines if not any(other.startswith(f"{series}.") for other in lines)]
    if len(exact) > 1:
        clash = listed(f"{series} ({lines[series]})" for series in exact)
        example = max(series for series in exact if series != _NO_CUDA)
        raise BadInput(f"{path} asks for CUDA {clash}. Add a SPEC to choose, as in cuda=={example}.")
    return next((series for series in exact if series != _NO_CUDA), None)


def asks_for_the_cpu(packages: list[ProjectPackage]) -> bool:
    """Tell whether its only sign is an index of CPU builds."""
    indexes = [package.entry.build for package in packages if not package.requirement]
    return any(re.search(r"/cpu\b", index) for index in indexes) and not any(map(_sign, packages))


def _sign(package: ProjectPackage) -> _Sign | None:
    software = package.software
    if not package.requirement:
        trust, series = _Trust.INDEX, _of_index(package.entry.build)
    elif isinstance(software, Framework):
        trust, series = _Trust.BUILD, _of_build(package)
    else:
        trust, series = _Trust.TOOLKIT, _of_toolkit(package.name, str(package.requirement.specifier))
    return _Sign(trust, series, package.entry.line or package.entry.build) if series else None


def _of_index(address: str) -> str | None:
    folder = re.search(r"/cu(\d+)(\d)\b", address)
    return f"{folder[1]}.{folder[2]}" if folder else None


def _of_build(package: ProjectPackage) -> str | None:
    clues = unquote(f"{package.requirement} {package.entry.build}")
    if tag := _BUILD_TAG.search(clues):
        return ".".join(filter(None, tag.groups()))
    return _NO_CUDA if has_cpu_variant(package) and re.search(r"(?<![a-z])cpu", clues) else None


def _of_toolkit(name: str, versions: str) -> str | None:
    if tag := re.fullmatch(r"cuda(\d+)(\d)", name):
        return f"{tag[1]}.{tag[2]}"
    version = re.match(r"==(\d+(\.\d+)?)", versions)
    return version[1] if version and is_listed("toolkits", name) else None


def has_cpu_variant(package: ProjectPackage) -> bool:
    """Return whether it is a framework whose usual build has CUDA, so that +cpu has to name the other."""
    return isinstance(package.software, Framework) and package.software.cuda_build_runs_on_cpu
