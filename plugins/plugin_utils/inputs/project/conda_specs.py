"""Reads a conda package's spec with py-rattler, and says its versions as pip would."""

from __future__ import annotations

import re
from typing import NamedTuple

from packaging.utils import canonicalize_name

from ...catalog.names import is_listed, name_on_pypi
from ...model.catalog import Catalog
from ...model.errors import BadInput
from ...userfiles.libraries import RESOLVERS, load
from .entries import ProjectEntry

_VERSION = re.compile(r"(?<![\w.-])\d(?:[\w.+!-]*\w)?")
# An exported package of Python code has py, as in py38h0 or pyhd8ed1ab, in its build string.
_NATIVE_BUILD = re.compile(r"(h[0-9a-f]{7}_)?\d+")


class CondaSpec(NamedTuple):
    name: str
    versions: str  # pip's clauses, as in >=1.5,<2
    build: str
    has_alternatives: bool  # pip has no "or", so `versions` holds only the newest


def conda_entry(typed: str, catalog: Catalog) -> ProjectEntry:
    spec = parse_conda_spec(typed)
    project = name_on_pypi(spec.name)
    software = catalog.software_of(canonicalize_name(project))
    if software and software.conda_name == project.lower():
        project = software.name
    build = f"{spec.build} cpu" if spec.name.endswith("-cpu") else spec.build
    is_known = software or project == "python" or is_listed("brought", canonicalize_name(project))
    if is_listed("tools", spec.name.lower()):
        return ProjectEntry(spec.name, usable=False, native=f"{spec.name.lower()} {spec.versions}".strip())
    if not is_known and (is_listed("native", spec.name.lower()) or _NATIVE_BUILD.fullmatch(build)):
        return ProjectEntry(spec.name, usable=False)
    if is_listed("renumbered", canonicalize_name(project)):
        return ProjectEntry(project, build)
    line = project + spec.versions
    note = f"Of the choices in {typed!r}, the newest is taken: {line}." if spec.has_alternatives else None
    return ProjectEntry(line, build, note=note, is_from_conda=True)


def checked_conda_spec(typed: str) -> str:
    """Return what --conda was given, as the solver takes it."""
    channel, _, spec = typed.rpartition("::")
    if channel not in ("", "conda-forge") or not re.fullmatch(r"\w[\w .=<>!~,|*+-]*", spec):
        raise BadInput(
            f"{typed!r} is not a package of conda-forge. Write it as in --conda ffmpeg or --conda 'ffmpeg<5'."
        )
    parse_conda_spec(spec)
    return spec


def parse_conda_spec(typed: str) -> CondaSpec:
    # Only solving starts py-rattler's threads, so an Ansible worker may import it and parse.
    rattler, errors = load("rattler", RESOLVERS), load("rattler.exceptions", RESOLVERS)
    mistake = BadInput(f"{typed!r} is not a conda package. Write it as in numpy=1.19 or 'numpy>=1.19'.")
    try:
        spec = rattler.MatchSpec(typed)
    except errors.InvalidMatchSpecError:
        raise mistake from None
    versions, build = spec.version or "*", spec.build or ""
    # MatchSpec takes whatever follows a version for a build string, and drops the version in a file's address.
    if re.search(r"[<>;\s]", build) or typed.endswith((".conda", ".tar.bz2")):
        raise mistake
    if "(" in versions:
        raise BadInput(f"{typed!r} nests ranges of versions, which pip cannot. Write one range.")
    alternatives = versions.split("|")
    newest = max(alternatives, key=lambda clauses: sorted(map(rattler.Version, _VERSION.findall(clauses)))[-1:])
    for_pip = _for_pip(_as_typed(newest, typed), typed)
    return CondaSpec(spec.name.as_package_name().source, for_pip, build, len(alternatives) > 1)


def _as_typed(clauses: str, typed: str) -> str:
    """Give each version its own spelling again, 2021.04.0 for MatchSpec's 2021.4.0, as stacks' recipes hold that."""
    spellings = {_normalized(version): version for version in reversed(_VERSION.findall(typed))}
    return _VERSION.sub(lambda version: spellings.get(_normalized(version[0]), version[0]), clauses)


def _normalized(version: str) -> str:
    return re.sub(r"(?<!\d)0+(?=\d)", "", version).lower().replace("-", "_")


def _for_pip(clauses: str, typed: str) -> str:
    if clauses == "*":
        return ""
    if "," in clauses or clauses.startswith(("<", ">", "!", "~")):
        return ",".join(clause if clause[0] in "<>!~=" else f"=={clause}" for clause in clauses.split(","))
    # One version. Without a star or ==, 1.7 means any 1.7.x, and 1.7.1 means itself.
    version = clauses.removeprefix("==").removesuffix(".*")
    # pip allows a star only after numbers.
    is_starred = re.fullmatch(r"[\d.!]+", version) and (f"{version}.*" in typed or f"{version}*" in typed)
    is_series = "==" not in typed and re.fullmatch(r"\d+(\.\d+)?", version)
    return f"=={version}.*" if is_starred or is_series else f"=={version}"
