"""Turns a stack's record into what every format is written from. Nothing in that is private."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, cast

from ...catalog.names import native_needs
from ...inputs.lock_rows import check_stacks
from ...model.catalog import Catalog
from ...model.errors import BadInput, DlstackError, no_such_stack
from ...model.stack import CondaPackage, Recipe, StackRecord, Wheel
from ...model.versions import series
from ...solver.goal import Candidate
from ...solver.machine import readable
from ...solver.rules import least_driver
from .addresses import PublicAddresses, file_name, without_login

# What reading a field that is missing, or of the wrong type, raises.
_DAMAGE = (BadInput, AttributeError, LookupError, TypeError, ValueError)


@dataclass(frozen=True)
class Portable:
    name: str
    versions: Mapping[str, str]
    is_unproven: bool
    python: str  # the series
    cuda: str | None
    glibc: str  # of its host. The packages may do with less
    driver: str | None  # the oldest that runs it
    frameworks: list[str]  # their packages, by PyPI's names

    conda: list[CondaPackage]
    natives: list[CondaPackage]  # those that are there for their own sake, but for Python and `from_conda`
    from_conda: list[str]  # the chosen builds that come from there, by PyPI's names
    runfiles: list[str]  # their names
    nvcc: bool
    archs: list[str]
    xla: bool
    has_cuda_headers: bool  # in a wheel
    lends_libraries: bool  # wheels may load any library of the conda packages

    wheels: list[Wheel]  # with public addresses
    withheld: dict[str, str]  # by package, what to say of one that has no public address
    with_logins: list[str]
    index_options: list[str]
    had_other_sources: bool
    build_constraints: list[str]
    patched: list[str]  # the libraries that differ from their wheels', within site-packages
    by_hand: list[str]

    has_project: bool
    project_git: str | None

    @property
    def has_compilers(self) -> bool:
        return any(row["name"].startswith("gxx_impl_") for row in self.conda)


def portable_stack(
    name: str, contents: Mapping[str, Any], catalog: Catalog, mirrors: Iterable[str], torch_mirror: str
) -> Portable:
    """`contents` is what `stack_contents` read on the host."""
    if name not in contents["names"]:
        raise no_such_stack(name, contents["home"], contents["names"])
    try:
        if record := readable(name, contents["record"]):
            check_stacks({name: {**record["lock"], "recipe": record["recipe"]}}, name)
            addresses = PublicAddresses(record["lock"], record["recipe"], mirrors, torch_mirror)
            return _from_record(name, record, contents, catalog, addresses)
    except _DAMAGE:
        pass
    raise DlstackError(f"The record of {name} is gone or damaged. `dlstack run` builds the stack again.")


def _from_record(
    name: str, record: StackRecord, contents: Mapping[str, Any], catalog: Catalog, addresses: PublicAddresses
) -> Portable:
    recipe, lock, inventory = record["recipe"], record["lock"], contents["record"].get("inventory", {})
    urls = {row["name"]: addresses.of_wheel(row) for row in lock["wheels"] if "url" in row}
    withheld = {row["name"]: _described(row) for row in lock["wheels"] if "url" in row and not urls[row["name"]]}
    wheels = [_with_url(row, urls.get(row["name"])) for row in lock["wheels"] if row["name"] not in withheld]
    options, had_other_sources = addresses.index_options()
    from_conda = [own for own, pin in recipe["pins"].items() if pin["from"] == "conda-forge"]
    natives = _native_names(record) - {catalog.conda_name(own) for own in from_conda}
    git = record["origin"].get("git") if "origin" in record else None
    return Portable(
        name=name,
        versions=dict(record["versions"].items()),
        is_unproven=record.get("proven") is False,
        python=recipe["python"],
        cuda=recipe["cuda"] and series(recipe["cuda"]),
        glibc=series(contents["glibc"]),
        driver=_driver(record, catalog),
        frameworks=[own for own in recipe["pins"] if catalog.family_of(own) in catalog.frameworks],
        conda=lock["conda"],
        natives=[row for row in lock["conda"] if row["name"] in natives],
        from_conda=from_conda,
        runfiles=[file_name(runfile["url"]) for runfile in recipe["runfiles"]],
        nvcc=recipe["nvcc"],
        archs=_archs(recipe),
        xla=recipe.get("xla", False),
        has_cuda_headers=any(line.startswith("nvidia-cuda-runtime") for line in recipe["wheels"]),
        lends_libraries=bool({"leeway", "native", "asked_conda"} & recipe.keys()),
        wheels=wheels,
        withheld=withheld,
        with_logins=[row["name"] for row in lock["wheels"] if urls.get(row["name"]) and _has_login(row["url"])],
        index_options=options,
        had_other_sources=had_other_sources,
        build_constraints=lock["build_constraints"],
        patched=sorted({own[1] for own in map(_library, inventory.get("excused", ())) if own}),
        by_hand=_by_hand(contents, inventory, lock["conda"]),
        has_project=any("path" in row for row in wheels) or bool("proof" in record and record["proof"]["folder"]),
        project_git=git and (addresses.of_link(f"git+{git.removeprefix('git+')}") or "").removeprefix("git+"),
    )


def _with_url(row: Wheel, url: str | None) -> Wheel:
    if "extension" in row:
        tools = [tool for tool in row["extension"]["tools"] if "url" not in tool]
        row = {**row, "extension": {**row["extension"], "tools": tools}}
    return cast(Wheel, {**row, "url": url}) if url else row


def _described(row: Wheel) -> str:
    is_git = row["url"].startswith("git+")
    source = f"commit {row['url'].partition('#')[0].rpartition('@')[2]}" if is_git else file_name(row["url"])
    return f"{row['name']} {row['version']} ({source})"


def _has_login(url: str) -> bool:
    return without_login(url) != url


def _library(path: str) -> re.Match[str] | None:
    return re.fullmatch(r"lib/python[\d.]+/site-packages/(.*\.so[\d.]*)", path)


def _archs(recipe: Recipe) -> list[str]:
    if not all(re.fullmatch(r"\d+\.\d+[\w+]*", arch) for arch in recipe["archs"]):
        raise ValueError("They become the value of a variable.")
    return recipe["archs"]


def _native_names(record: StackRecord) -> set[str]:
    recipe, lock = record["recipe"], record["lock"]
    specs = [*recipe["conda"], *recipe.get("native", ()), *recipe.get("asked_conda", ())]
    specs += [mend["line"] for mend in lock.get("mends", ()) if mend["is_native"]]
    if "leeway" in recipe:
        specs += [spec for row in lock["wheels"] for spec in native_needs(row["name"], row["version"])]
    return {re.split(r"[^\w.-]", spec)[0].lower() for spec in specs} - {"python"}


def _driver(record: StackRecord, catalog: Catalog) -> str | None:
    chosen = record["choice"]["builds"]
    known = (name for name in catalog.builds if name in record["versions"])
    builds = tuple(build for name in known for build in catalog.builds[name] if build.id in chosen)
    cuda = catalog.cuda.get(record["versions"].get("cuda") or "")
    return least_driver(Candidate(builds, cuda, None, None, None), catalog)


def _by_hand(contents: Mapping[str, Any], inventory: Mapping[str, Any], conda: Iterable[CondaPackage]) -> list[str]:
    built = {
        "distributions": inventory.get("distributions", contents["distributions"]),
        "conda": {row["name"]: row["version"] for row in conda},
    }
    changed = ((kind, *package) for kind in built for package in contents[kind].items())
    return sorted({f"{name} {version}" for kind, name, version in changed if built[kind].get(name) != version})
