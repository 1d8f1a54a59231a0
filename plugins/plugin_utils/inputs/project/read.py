"""Finds the framework, CUDA and Python in a project's own list of packages, and makes SPECs of them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from ...model.catalog import FRAMEWORKS
from ...model.errors import BadInput, listed
from ...model.spec import Spec
from ..requirements import as_requirement
from ..specs import parse_specs
from .files import Entry, is_named, read_project_file

_LINUX = {"sys_platform": "linux", "platform_system": "Linux", "platform_machine": "x86_64", "os_name": "posix"}
_TOOLKITS = re.compile(r"cudatoolkit(-dev)?|cuda(-toolkit|-version|-nvcc|-runtime)?|pytorch-cuda|nvidia-cuda-runtime.*")
_COMPILERS = ("cudatoolkit-dev", "cuda-toolkit", "cuda-nvcc", "cuda")
# How far a sign of a CUDA version is believed: a framework's own build over a toolkit, and that over an index.
_BUILD, _TOOLKIT, _INDEX = range(3)
_LEADERS = {"torchvision": "torch", "cupy": "chainer"}
MAX_LISTED = 12


@dataclass(frozen=True)
class Project:
    specs: tuple[Spec, ...]
    packages: tuple[str, ...]
    name: str | None
    notes: tuple[str, ...]


def read_project(path: Path, typed: tuple[Spec, ...] = ()) -> Project:
    """`typed`: the user's own SPECs, which replace the file's of the same name."""
    file = read_project_file(path)
    entries = [(entry, _requirement(entry)) for entry in file.entries if _is_for_linux(entry)]
    named = {_family(wanted.name) for _, wanted in entries if wanted} | {spec.name for spec in typed}
    specs: list[str] = []
    packages: list[str] = []
    left_out: list[str] = []
    for entry, wanted in entries:
        if not entry.usable or (wanted and is_named("foreign", wanted.name)):
            left_out.append(wanted.name if wanted else entry.line)
        elif wanted and _is_spec(_family(wanted.name), named):
            specs += _specs(entry, wanted, [other for _, other in entries if other])
        elif wanted and is_named("brought", wanted.name):
            specs += ["nvcc"] * (wanted.name in _COMPILERS)
        elif entry.line:
            packages.append(entry.line)
    if not named & {*FRAMEWORKS, "torchvision"}:
        raise BadInput(f"{path} names none of {listed(FRAMEWORKS, 'or')}. Add one as a SPEC, or python==3.12 with -r.")
    own = {spec.name for spec in typed}
    if "cuda" not in own and not any(spec.variant for spec in typed):
        specs += _cuda(entries, path)
    found = [spec for spec in parse_specs(tuple(specs)) if spec.name not in own]
    found.sort(key=lambda spec: spec.name not in FRAMEWORKS)
    others = f"{len(packages) or 'no'} other package{'s' * (len(packages) != 1)}"
    notes = [f"From {path.name}: {' '.join(map(str, found)) or 'no SPEC'}, and {others}."]
    if left_out:
        names = left_out[:MAX_LISTED] + [f"{len(left_out) - MAX_LISTED} more"] * (len(left_out) > MAX_LISTED)
        notes.append(f"Left out, as not Python packages for Linux: {listed(names)}.")
    return Project((*typed, *found), tuple(dict.fromkeys(packages)), file.name, tuple(notes))


def _requirement(entry: Entry) -> Requirement | None:
    if wheel := re.fullmatch(r"\w+://\S+/(torch|torchvision)-[^/]+\.whl", entry.line):
        return Requirement(f"{wheel[1]} @ {entry.line}")
    wanted = as_requirement(entry.line) if entry.usable else None
    if entry.usable and not wanted and re.match(r"[\w.-]+[=<>!~]", entry.line):
        raise BadInput(f"{entry.line!r} has a version that pip cannot read.")
    return wanted


def _is_for_linux(entry: Entry) -> bool:
    """A marker on Python's version is left to the resolver, as that is not chosen yet."""
    wanted = as_requirement(entry.line)
    return not wanted or not wanted.marker or "python" in str(wanted.marker) or wanted.marker.evaluate(_LINUX)


def _family(name: str) -> str:
    return re.sub(r"^(mxnet|cupy)-(cu(da)?\d+x?)?(mkl|native)?$|^py(torch)$", lambda m: m[1] or m[5], name)


def _is_spec(family: str, named: set[str]) -> bool:
    return family in (*FRAMEWORKS, "torchvision", "python") or (family == "cupy" and "chainer" in named)


def _specs(entry: Entry, wanted: Requirement, others: list[Requirement]) -> Iterator[str]:
    family = _family(wanted.name)
    leader = next((other for other in others if _family(other.name) == _LEADERS.get(family)), None)
    if leader and (leader.url or _is_pinned(leader.specifier)):
        return  # The framework's version settles it.
    if family == "torch" and wanted.url:
        yield f"torch @ {wanted.url}"
    elif family == "python":
        yield "python" + re.sub(r"==(\d+\.\d+)[.\d*]*", r"==\1", str(wanted.specifier))
    else:
        versions = re.sub(r"\+\w+", "", str(wanted.specifier))
        on_cpu = "+cpu" in entry.line or "cpu" in entry.build or any(other.name == "cpuonly" for other in others)
        yield family + versions + "+cpu" * (family == "torch" and on_cpu and _is_pinned(wanted.specifier))


def _is_pinned(versions: SpecifierSet) -> bool:
    return len(versions) == 1 and all(c.operator in ("==", "===") and "*" not in c.version for c in versions)


def _cuda(entries: list[tuple[Entry, Requirement | None]], path: Path) -> list[str]:
    signs = [(*sign, entry.line or entry.build) for entry, wanted in entries if (sign := _cuda_sign(entry, wanted))]
    best = {series: line for rank, series, line in signs if rank == min(signs)[0]}
    # cupy-cuda11x says only 11, and agrees with 11.3.
    exact = {series: line for series, line in best.items() if not any(s.startswith(f"{series}.") for s in best)}
    if len(exact) > 1:
        clash = listed(f"{series} ({line})" for series, line in exact.items())
        raise BadInput(f"{path} asks for CUDA {clash}. Add a SPEC to choose, as in cuda=={max(exact)}.")
    return [f"cuda=={series}" for series in exact if series != "none"]


def _cuda_sign(entry: Entry, wanted: Requirement | None) -> tuple[int, str] | None:
    if not wanted:
        index = re.search(r"/cu(\d+)(\d)\b", entry.build)
        return (_INDEX, f"{index[1]}.{index[2]}") if index else None
    clues = unquote(f"{wanted} {entry.build}")
    if _family(wanted.name) in (*FRAMEWORKS, "cupy"):
        if tag := re.search(r"(?<![a-z])cu(?:da)?(?:(\d+)\.(\d)|(\d\d)x|(\d+)(\d))", clues):
            return _BUILD, ".".join(filter(None, tag.groups()))
        return (_BUILD, "none") if wanted.name == "torch" and re.search(r"(?<![a-z])cpu", clues) else None
    if tag := re.fullmatch(r"cuda(\d+)(\d)", wanted.name):
        return _TOOLKIT, f"{tag[1]}.{tag[2]}"
    version = re.fullmatch(r"==(\d+(\.\d+)?).*", str(wanted.specifier))
    return (_TOOLKIT, version[1]) if version and _TOOLKITS.fullmatch(wanted.name) else None
