"""The request: what the public variables ask for, checked, with the profile's defaults filled in."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..catalog.load import load_catalog
from ..catalog.lookup import declared_distribution, declared_gpu
from ..model.catalog import Catalog, Profile
from ..model.errors import BadInput, did_you_mean, listed
from ..model.request import MAX_NAME, Request, StackRequest
from ..model.values import mapping, switch, text, texts, user_path
from .from_lock import named_lock, under_lock
from .requirements import parse_requirement, read_requirements
from .specs import SYSTEM_NAMES, parse_specs, with_version
from .system import files_in, mirror, role_settings, system_sources
from .variables import reject_misspelt

STACK_SOURCES = ("pypi", "pytorch", "conda-forge")
MAX_STACKS = 50
_NAME = re.compile(rf"[A-Za-z0-9][A-Za-z0-9._-]{{0,{MAX_NAME - 1}}}")
STACK_KEYS = ("specs", "with", "requirements", "from", "source")


def parse_request(variables: Mapping[str, Any]) -> Request:
    def get(name: str) -> Any:
        value = variables.get(f"dlstack_{name}")
        return None if value == "" else value

    reject_misspelt(variables)
    catalog_files = tuple(str(user_path(name).absolute()) for name in texts(get("catalog"), "dlstack_catalog"))
    catalog = load_catalog(catalog_files)
    profile = _profile(text(get("profile") or "local", "dlstack_profile"), catalog)
    os = text(get("os"), "dlstack_os") if get("os") else None
    system = parse_specs(spec_texts(get("system"), "dlstack_system"), SYSTEM_NAMES)
    # A system role that is used alone asks for its layer, and for nothing else.
    alone = switch(get("system_only"), "dlstack_system_only")
    usual = () if alone else parse_specs(profile.system, SYSTEM_NAMES)
    implied = tuple(spec for spec in usual if spec.name not in {asked.name for asked in system})
    stacks = {name: get(name) for name in ("stacks", "name", *STACK_KEYS)}
    stackless = (
        alone or switch(get("skip_stacks"), "dlstack_skip_stacks") or not (profile.specs or any(stacks.values()))
    )
    lock = None if alone else named_lock(variables)
    folder, files = files_in(get("files"))
    request = Request(
        profile=profile,
        catalog=catalog,
        stacks=() if stackless else _stacks(stacks, profile),
        system=(*implied, *system),
        implied=implied,
        system_sources=system_sources(get("system_source"), [spec.name for spec in (*implied, *system)]),
        system_upgrade=switch(get("system_upgrade"), "dlstack_system_upgrade"),
        settings=role_settings(variables),
        files_folder=folder,
        files=files,
        nvidia_url=mirror(get("nvidia_url"), "dlstack_nvidia_url"),
        archive_url=mirror(get("archive_url"), "dlstack_archive_url"),
        gpus=_gpus(texts(get("gpu"), "dlstack_gpu"), catalog),
        os=declared_distribution(os, catalog)[0].id if os else None,
        driver=_driver(text(get("driver"), "dlstack_driver")) if get("driver") else None,
        catalog_files=catalog_files,
        force=switch(get("force"), "dlstack_force"),
        upgrade=switch(get("upgrade"), "dlstack_upgrade"),
        notebook_python=text(get("notebook_python") or "python3", "dlstack_notebook_python"),
    )
    return under_lock(request, lock, variables) if lock else request


def stack_name(typed: str) -> str:
    if not _NAME.fullmatch(typed):
        raise BadInput(
            f"{typed!r} cannot name a stack. Use up to {MAX_NAME} letters, digits, dots, hyphens and underscores, "
            "starting with a letter or digit."
        )
    return typed


def _stacks(given: dict[str, Any], profile: Profile) -> tuple[StackRequest, ...]:
    """SPECs replace the listed stacks; without SPECs, --name picks among them and --with adds to them."""
    listed_stacks = {} if given["specs"] or given["from"] else mapping(given["stacks"], "dlstack_stacks")
    if len(listed_stacks) > MAX_STACKS:
        raise BadInput(f"The request has {len(listed_stacks):,} stacks, and the limit is {MAX_STACKS}.")
    name = text(given["name"], "dlstack_name") if given["name"] is not None else None
    if name is not None and len(listed_stacks) > 1 and name not in listed_stacks:
        raise BadInput(f"There is no stack {name!r} in the request, which has {listed(listed_stacks)}.")
    entries: Mapping[Any, Any] = listed_stacks
    if name is not None or not entries:
        entries = {name: entries.get(name, next(iter(entries.values()), {"specs": given["specs"]}))}
    return tuple(_stack(key, entry, given, profile) for key, entry in entries.items())


def _stack(name: str | None, entry: Any, given: dict[str, Any], profile: Profile) -> StackRequest:
    where = f"the stack {name}" if name else "the request"
    fields = mapping(entry, where.capitalize(), STACK_KEYS)

    def both(key: str) -> tuple[str, ...]:
        return texts(fields.get(key), f"{key} of {where}") + texts(given[key], f"dlstack_{key}")

    source = text(given["source"] or fields.get("source") or "", "source").lower()
    if source and source not in STACK_SOURCES:
        raise BadInput(f"{source!r} is not a source. The sources are {listed(STACK_SOURCES)}.")
    files = [user_path(file).absolute() for file in both("requirements")]
    origin = text(given["from"] or fields.get("from") or "", f"from of {where}")
    specs = spec_texts(fields.get("specs"), f"specs of {where}") or (() if origin else profile.specs)
    if not specs and not origin:
        raise BadInput(f"The profile {profile.name} has no stack of its own, so {where} needs a SPEC, such as torch.")
    stack = StackRequest(
        specs=parse_specs(specs),
        given_name=None if name is None else stack_name(name),
        requirements=tuple(map(parse_requirement, both("with"))),
        requirement_files=tuple(map(str, files)),
        file_lines=tuple(line for file in files for line in read_requirements(file)),
        source=source or None,
    )
    return _with_project(stack, user_path(origin).absolute()) if origin else stack


def _with_project(stack: StackRequest, path: Path) -> StackRequest:
    from .project.read import read_project

    project = read_project(path, stack.specs)
    name = stack.given_name or (project.name if project.name and _NAME.fullmatch(project.name) else None)
    lines = (*stack.file_lines, *project.packages)
    return replace(stack, specs=project.specs, given_name=name, file_lines=lines, origin=str(path), notes=project.notes)


def spec_texts(value: Any, where: str) -> tuple[str, ...]:
    """SPECs from a list, or from a mapping such as {torch: "1.7.1", nvcc: true}."""
    if isinstance(value, list):
        value = [spec for item in value for spec in (spec_texts(item, where) if isinstance(item, Mapping) else [item])]
    if not isinstance(value, Mapping):
        return texts(value, where)
    specs = []
    for name, wanted in value.items():
        if str(wanted).lower() in ("true", "yes"):
            specs.append(str(name))
        elif str(wanted).lower() not in ("false", "no", ""):
            specs.append(with_version(name, text("" if wanted is None else wanted, f"The version of {name}")))
    return tuple(specs)


def _profile(name: str, catalog: Catalog) -> Profile:
    for profile in catalog.profiles.values():
        if name.lower() in (profile.name, *profile.aliases):
            return profile
    spellings = [word for profile in catalog.profiles.values() for word in (profile.name, *profile.aliases)]
    hint = did_you_mean(name, spellings) or f" The profiles are {listed(catalog.profiles)}."
    raise BadInput(f"There is no profile {name!r}.{hint}")


def _gpus(typed: tuple[str, ...], catalog: Catalog) -> tuple[str, ...] | None:
    names = [name.strip() for item in typed for name in item.split(",") if name.strip()]
    if not names:
        return None
    if any(name.lower() in ("none", "cpu") for name in names):
        if len(names) > 1:
            raise BadInput("--gpu none cannot stand beside a GPU.")
        return ()
    return tuple(dict.fromkeys(declared_gpu(name, catalog).name for name in names))


def _driver(typed: str) -> str:
    if not re.fullmatch(r"[Rr]?\d{3}(\.\d+){0,2}", typed, re.ASCII):
        raise BadInput(f"{typed!r} is not a driver version. Give a branch (535) or a release (535.104.05).")
    return typed.lstrip("Rr")
