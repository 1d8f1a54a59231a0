"""Loads the catalog, lays the user's own files over it, and checks every entry."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from ..model.catalog import (
    COMPONENTS,
    SOURCES,
    Archive,
    Build,
    Catalog,
    Cuda,
    Distribution,
    DriverBranch,
    DriverPackages,
    Extra,
    Generation,
    Gpu,
    Key,
    Numpy,
    Profile,
    Tarball,
)
from ..model.errors import BadInput, listed
from ..model.values import mapping, switch, text, texts, user_path
from ..model.versions import numbers
from ..userfiles.yaml_files import read_yaml
from .shipped import read_shipped

FOLDER = Path(__file__).parents[3] / "catalog"
_TABLES = ("gpus", "generations", "drivers", "cuda", "distributions", "profiles", "extras", "python", "numpy", "gcc")
SECTIONS = (*_TABLES, "driver_packages", "keys", "archives", "tarballs", *COMPONENTS)
_PROVENANCE = ("source", "unconfirmed")
_VERSION = r"\d+(\.\d+)*"
_PATTERNS = {
    r"capability|archs|python|series|cuda|.*toolkits?": r"\d+\.\d+",
    r".*driver|.*branch|.*glibc|.*gcc|.*kernel|newest|release|version|.*cudnn|.*tensorrt": _VERSION,
    r"ids": r"[0-9a-fA-F]{4}",
    r"id_ranges": r"[0-9a-f]{4}-[0-9a-f]{4}",
    r"fingerprint": r"[0-9A-Fa-f]{40}",
    r"origin": r"nvidia|distribution",
    r"modules": r"open|proprietary",
    r"status": r"long-term|production|feature|ended",
    r"source": "|".join(SOURCES),
}
_REQUIREMENTS = ("wheels", "build_constraints", "package", "beside")
Record = TypeVar("Record")
Sections = dict[str, dict[str, dict[str, Any]]]


def load_catalog(user_files: Sequence[str] = ()) -> Catalog:
    return _loaded(tuple(user_files))


@cache
def _loaded(user_files: tuple[str, ...]) -> Catalog:
    shipped = [path for path in sorted(FOLDER.glob("*.yml")) if user_files or path.stem not in COMPONENTS]
    sections = _sections(shipped, user_files)
    try:
        catalog = _typed(sections)
        # The user's own builds are checked now, while an error can still name their files.
        return dataclasses.replace(catalog, builds=dict(catalog.builds)) if user_files else catalog
    except BadInput as error:
        raise BadInput(f"In the catalog ({', '.join(user_files) or FOLDER}): {error}") from None


def _sections(shipped: Sequence[Path], user_files: Sequence[str] = ()) -> Sections:
    sections: Sections = {name: {} for name in SECTIONS}
    for path, read in [
        *((path, read_shipped) for path in shipped),
        *((user_path(name), read_yaml) for name in user_files),
    ]:
        for name, entries in mapping(read(path), str(path), (*SECTIONS, "sources")).items():
            if name != "sources":
                for key, entry in mapping(entries, f"{path}: {name}").items():
                    # Popped first, so that the user's entries come last and win the look-ups by id and alias.
                    fields = {**sections[name].pop(key, {}), **mapping(entry, f"{path}: {name}.{key}")}
                    sections[name][key] = {field: fields[field] for field in fields if field not in _PROVENANCE}
    return sections


def _typed(sections: Sections) -> Catalog:
    def table(name: str, kind: type[Record], key_field: str) -> dict[str, Record]:
        return {key: _record(kind, {**entry, key_field: key}, f"{name}.{key}") for key, entry in sections[name].items()}

    generations, cuda = table("generations", Generation, "capability"), table("cuda", Cuda, "series")
    pythons = sections["python"]
    return Catalog(
        gpus={name: _gpu(name, entry, generations) for name, entry in sections["gpus"].items()},
        generations=generations,
        drivers=table("drivers", DriverBranch, "branch"),
        cuda=cuda,
        distributions=table("distributions", Distribution, "id"),
        profiles=table("profiles", Profile, "name"),
        extras=table("extras", Extra, "name"),
        builds=_BuildsOnDemand(sections, cuda),
        python=tuple(
            sorted(
                (_checked("python", key, "python") for key in pythons),
                key=lambda key: numbers(_checked("version", pythons[key].get("rank", "99"), f"python.{key}.rank")),
            )
        ),
        numpy=tuple(sorted(table("numpy", Numpy, "series").values(), key=lambda row: numbers(row.series))[::-1]),
        gcc=tuple(sorted((_checked("gcc", key, "gcc") for key in sections["gcc"]), key=numbers, reverse=True)),
        driver_packages=table("driver_packages", DriverPackages, "name"),
        tarballs=table("tarballs", Tarball, "name"),
        keys=table("keys", Key, "name"),
        archives=table("archives", Archive, "name"),
    )


class _BuildsOnDemand(Mapping[str, tuple[Build, ...]]):
    """They are most of the catalog, and most commands need one component's, which has a file of its name."""

    def __init__(self, sections: Sections, cuda: dict[str, Cuda]) -> None:
        @cache
        def of(component: str) -> tuple[Build, ...]:
            releases = sections[component] or _sections([FOLDER / f"{component}.yml"])[component]
            return tuple(_builds(component, releases, cuda))

        self._of = of

    def __getitem__(self, component: str) -> tuple[Build, ...]:
        if component not in COMPONENTS:
            raise KeyError(component)
        return self._of(component)

    def __iter__(self) -> Iterator[str]:
        return iter(COMPONENTS)

    def __len__(self) -> int:
        return len(COMPONENTS)


def _gpu(name: str, entry: dict[str, Any], generations: dict[str, Generation]) -> Gpu:
    generation = generations.get(str(entry.get("capability")))
    if not generation:
        raise BadInput(f"gpus.{name} needs a capability that is listed under generations: {listed(generations, 'or')}.")
    inherited = {field: getattr(generation, field) for field in ("first_driver", "last_branch", "modules")}
    return _record(Gpu, {**inherited, "family": generation.name, **entry, "name": name}, f"gpus.{name}")


def _builds(component: str, releases: dict[str, dict[str, Any]], cuda: dict[str, Cuda]) -> Iterator[Build]:
    for version, release in releases.items():
        where = f"{component}.{version}"
        shared = {field: value for field, value in release.items() if field != "builds"}
        if not isinstance(release.get("builds"), list):
            raise BadInput(f"{where} needs a list of builds.")
        for entry in release["builds"]:
            fields = {**shared, **mapping(entry, f"A build of {where}"), "component": component, "version": version}
            fields["source"] = fields.pop("from", "pypi")
            for series in texts(fields.get("cuda"), f"{where}.cuda") or [None]:
                if series and series not in cuda:
                    raise BadInput(f"{where} is built for CUDA {series}, which needs an entry under cuda.")
                if series and not fields.get("archs"):
                    raise BadInput(f"{where} needs archs for its CUDA {series} build.")
                yield _record(Build, {**fields, "cuda": series}, where)


def _record(kind: type[Record], entry: dict[str, Any], where: str) -> Record:
    fields = _fields(cast(Hashable, kind))
    values = {}
    for name, value in mapping(entry, where, fields).items():
        if value is not None:
            values[name] = _value(name, str(fields[name].type), value, f"{where}.{name}")
    for name, field in fields.items():
        if name not in values and field.default is field.default_factory is dataclasses.MISSING:
            raise BadInput(f"{where} needs {name}.")
    return kind(**values)


@cache
def _fields(kind: Any) -> dict[str, dataclasses.Field[Any]]:
    return {field.name: field for field in dataclasses.fields(kind)}


def _value(name: str, annotation: str, value: Any, where: str) -> Any:
    if annotation == "bool":
        return switch(value, where)
    if annotation.startswith("tuple[Mapping"):
        return tuple(_value(name, "Mapping", item, where) for item in (value if isinstance(value, list) else [value]))
    if annotation.startswith("Mapping"):
        items = {key: text(item, f"{where}.{key}") for key, item in mapping(value, where).items()}
        if name in ("runfile", "patches", "keyring", "tarball") and set(items) != {"url", "sha256"}:
            raise BadInput(f"{where} needs url and sha256.")
        return items
    if annotation.startswith("tuple"):
        return tuple(_checked(name, item, where) for item in texts(value, where))
    return _checked(name, text(value, where), where)


def _checked(name: str, value: str, where: str) -> str:
    if not _valid(name, str(value)):
        raise BadInput(f"{where} cannot be {value!r}.")
    return value


@cache
def _valid(name: str, value: str) -> bool:
    parser = {"numpy": SpecifierSet, **dict.fromkeys(_REQUIREMENTS, Requirement)}.get(name)
    try:
        if parser:
            parser(value)
    except ValueError:
        return False
    return all(pattern.fullmatch(value) for pattern in _patterns_of(name))


@cache
def _patterns_of(name: str) -> list[re.Pattern[str]]:
    return [re.compile(pattern) for names, pattern in _PATTERNS.items() if re.fullmatch(names, name)]
