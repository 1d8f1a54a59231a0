"""Loads the catalog, lays the user's own files over it, and then checks every entry."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from ..model.catalog import (
    LIBRARIES,
    TOOL_NAMES,
    Build,
    Catalog,
    Companion,
    ContainerToolkit,
    Cuda,
    Extra,
    Framework,
    Numpy,
    Profile,
    Setuptools,
    Tarball,
)
from ..model.catalog_fields import Dotted, Release, Series
from ..model.distributions import Archive, Distribution, Key
from ..model.drivers import DriverBranch, DriverPackages
from ..model.errors import BadInput, listed
from ..model.gpus import Generation, Gpu
from ..model.known_faults import KnownFault
from ..model.layer_kinds import LAYER_KINDS
from ..model.values import mapping, texts, user_path
from ..model.versions import numbers
from .known_faults import SECTION as KNOWN_FAULTS
from .known_faults import known_faults
from .records import MakeRecord, Record, reader_for, record, trusted_record
from .shipped import read_shipped
from .software import check_build, check_software

FOLDER = Path(__file__).parents[3] / "catalog"
_SOFTWARE = ("frameworks", "companions")
# Besides these, each library, framework and optional companion has a section of releases, under its name.
TABLES = (
    *("gpus", "generations", "drivers", "cuda", "distributions", "profiles", "extras", "python", "numpy", "gcc"),
    *("driver_packages", "keys", "archives", "tarballs", "setuptools", "container_toolkit", *_SOFTWARE),
)
_OTHER_SECTIONS = (KNOWN_FAULTS, "sources")
_PROVENANCE = ("source", "unconfirmed")
Entries = dict[str, dict[str, Any]]
Sections = dict[str, Entries]


def load_catalog(user_files: Sequence[str] = ()) -> Catalog:
    return _loaded(tuple(user_files))


def catalog_paths(value: Any) -> tuple[str, ...]:
    """Return the absolute paths of the files that the variable dlstack_catalog names."""
    return tuple(str(user_path(name).absolute()) for name in texts(value, "dlstack_catalog"))


def shipped_files() -> list[Path]:
    return [path for folder in (".", *_SOFTWARE) for path in sorted((FOLDER / folder).glob("*.yml"))]


@cache
def _loaded(user_files: tuple[str, ...]) -> Catalog:
    sections: Sections = {name: {} for name in TABLES}
    # Releases are most of the catalog, and most commands need those of one component. They are read on demand.
    release_files = {}
    for path in shipped_files():
        if path.parent.name in _SOFTWARE or path.stem in LIBRARIES:
            release_files[path.stem] = path
        if path.stem not in (*LIBRARIES, KNOWN_FAULTS):
            _lay_over(sections, path, read_shipped(path, stop_at=path.stem if path.stem in release_files else None))
    own = [(path, _users_file(path)) for path in map(user_path, user_files)]
    make: MakeRecord = record if own else trusted_record
    for path, content in own:
        _lay_over(sections, path, content)

    def releases(component: str) -> Entries:
        found: Sections = {component: {}}
        if component in release_files:
            _lay_over(found, release_files[component], read_shipped(release_files[component]))
        for path, content in own:
            _lay_over(found, path, content)
        return found[component]

    @cache
    def faults() -> tuple[KnownFault, ...]:
        shipped = FOLDER / f"{KNOWN_FAULTS}.yml"
        return known_faults([(shipped, read_shipped(shipped)), *own], catalog, make)

    try:
        catalog = _typed(sections, releases, faults, make)
        for path, content in own:
            mapping(content, str(path), (*TABLES, *catalog.builds, *_OTHER_SECTIONS))
        if not own:
            return catalog
        # The user's own builds and faults are checked now, while an error can still name their files.
        faults()
        return dataclasses.replace(catalog, builds=dict(catalog.builds))
    except BadInput as error:
        raise BadInput(f"In the catalog ({', '.join(user_files) or FOLDER}): {error}") from None


def _lay_over(sections: Sections, path: Path, content: Mapping[str, Any]) -> None:
    """Add a file's entries to those of `sections`. Of an entry that is there, only the given fields change."""
    for name in (name for name in content if name in sections):
        for key, entry in mapping(content[name], f"{path}: {name}").items():
            where = f"{path}: {name}.{key}"
            given = {field: value for field, value in mapping(entry, where).items() if field not in _PROVENANCE}
            if name in _SOFTWARE and "checks" in given:
                files = texts(given["checks"], f"{where}.checks")
                given["checks"] = [os.path.abspath(path.parent / user_path(file)) for file in files]
            # Popped first, so that the user's entries come last and win the look-ups by id and alias.
            sections[name][key] = {**sections[name].pop(key, {}), **given}


def _users_file(path: Path) -> Mapping[str, Any]:
    from ..userfiles.yaml_files import read_yaml  # Few requests need YAML's parser, which is slow to load.

    return mapping(read_yaml(path), str(path))


def _typed(
    sections: Sections,
    releases: Callable[[str], Entries],
    faults: Callable[[], tuple[KnownFault, ...]],
    make: MakeRecord,
) -> Catalog:
    def table(name: str, kind: type[Record], key_field: str) -> dict[str, Record]:
        return {key: make(kind, {**entry, key_field: key}, f"{name}.{key}") for key, entry in sections[name].items()}

    generations, cuda = table("generations", Generation, "capability"), table("cuda", Cuda, "series")
    for name, entry in sections["frameworks"].items():
        entry.setdefault("title", name)
    frameworks = dict(sorted(table("frameworks", Framework, "name").items(), key=lambda row: numbers(row[1].rank)))
    companions = table("companions", Companion, "name")
    check_software(frameworks, companions, reserved=(*TABLES, *LIBRARIES, *TOOL_NAMES, *LAYER_KINDS, *_OTHER_SECTIONS))
    components = (*frameworks, *LIBRARIES, *(name for name, companion in companions.items() if companion.optional))
    read_series, read_dotted = reader_for(Series), reader_for(Dotted)
    python_ranks = {
        read_series(key, "python"): numbers(read_dotted(entry.get("rank", "99"), f"python.{key}.rank"))
        for key, entry in sections["python"].items()
    }
    return Catalog(
        gpus={name: _gpu(name, entry, generations, make) for name, entry in sections["gpus"].items()},
        generations=generations,
        drivers=table("drivers", DriverBranch, "branch"),
        cuda=cuda,
        distributions=table("distributions", Distribution, "id"),
        profiles=table("profiles", Profile, "name"),
        extras=table("extras", Extra, "name"),
        frameworks=frameworks,
        companions=companions,
        builds=_BuildsOnDemand(
            components, lambda name: _builds(name, releases(name), cuda, companions.get(name), make)
        ),
        python=tuple(sorted(python_ranks, key=python_ranks.__getitem__)),
        numpy=tuple(sorted(table("numpy", Numpy, "series").values(), key=lambda row: numbers(row.series))[::-1]),
        gcc=tuple(sorted((read_dotted(key, "gcc") for key in sections["gcc"]), key=numbers, reverse=True)),
        known_faults=faults,
        driver_packages=table("driver_packages", DriverPackages, "name"),
        tarballs=table("tarballs", Tarball, "name"),
        container_toolkit=table("container_toolkit", ContainerToolkit, "name"),
        keys=table("keys", Key, "name"),
        archives=table("archives", Archive, "name"),
        setuptools=table("setuptools", Setuptools, "version"),
    )


class _BuildsOnDemand(Mapping[str, tuple[Build, ...]]):
    """Reads each component's builds when they are first asked for."""

    def __init__(self, components: tuple[str, ...], read: Callable[[str], tuple[Build, ...]]) -> None:
        self._components, self._read = components, cache(read)

    def __getitem__(self, component: str) -> tuple[Build, ...]:
        if component not in self._components:
            raise KeyError(component)
        return self._read(component)

    def __contains__(self, component: object) -> bool:
        return component in self._components

    def __iter__(self) -> Iterator[str]:
        return iter(self._components)

    def __len__(self) -> int:
        return len(self._components)


def _gpu(name: str, entry: dict[str, Any], generations: dict[str, Generation], make: MakeRecord) -> Gpu:
    generation = generations.get(str(entry.get("capability")))
    if not generation:
        raise BadInput(f"gpus.{name} needs a capability that is listed under generations: {listed(generations, 'or')}.")
    inherited = {field: getattr(generation, field) for field in ("first_driver", "last_branch", "modules")}
    return make(Gpu, {**inherited, "family": generation.name, **entry, "name": name}, f"gpus.{name}")


def _builds(
    component: str, releases: Entries, cuda: dict[str, Cuda], companion: Companion | None, make: MakeRecord
) -> tuple[Build, ...]:
    builds = []
    for version, release in releases.items():
        where = f"{component}.{version}"
        shared = {field: value for field, value in release.items() if field not in ("builds", "alike")}
        # A release that has an entry of its own, as in a user's file, is no longer like another.
        alike = [other for other in texts(release.get("alike"), f"{where}.alike") if other not in releases]
        if not isinstance(release.get("builds"), list):
            raise BadInput(f"{where} needs a list of builds.")
        for entry in release["builds"]:
            fields = {**shared, **mapping(entry, f"A build of {where}"), "component": component, "version": version}
            fields["source"] = fields.pop("from", "pypi")
            all_series = texts(fields.pop("cuda", None), f"{where}.cuda")
            if unknown := [series for series in all_series if series not in cuda]:
                raise BadInput(f"{where} is built for CUDA {unknown[0]}, which needs an entry under cuda.")
            first = make(Build, {**fields, "cuda": next(iter(all_series), None)}, where)
            check_build(first, companion, where)
            versions = [version, *(reader_for(Release)(other, f"{where}.alike") for other in alike)]
            builds += [_like(first, each, series) for each in versions for series in all_series or [None]]
    if not builds:
        raise BadInput(f"{component} needs a section of its own name, with a release that has a build.")
    return tuple(builds)


def _like(build: Build, version: str, cuda: str | None) -> Build:
    """Return the same build of another release or for another CUDA."""
    if (version, cuda) == (build.version, build.cuda) and "same" not in build.companions.values():
        return build
    companions = {name: version if own == "same" else own for name, own in build.companions.items()}
    return build._replace(version=version, cuda=cuda, companions=companions)
