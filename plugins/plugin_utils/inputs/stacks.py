"""The stacks that the dlstack_* variables ask for."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ..model.catalog import Catalog, Profile
from ..model.errors import BadInput, listed
from ..model.request import MAX_NAME, StackRequest
from ..model.spec import Spec
from ..model.values import mapping, text, texts, user_path
from .requirements import parse_requirement, read_requirements
from .specs import parse_stack_specs, with_version

STACK_SOURCES = ("pypi", "pytorch", "conda-forge")
MAX_STACKS = 50
STACK_KEYS = ("specs", "with", "requirements", "from", "source")
_NAME = re.compile(rf"[A-Za-z0-9][A-Za-z0-9._-]{{0,{MAX_NAME - 1}}}")


@dataclass(frozen=True)
class AskedStack:
    """One stack as the variables describe it, before any file that they name is read."""

    name: str | None = None
    specs: tuple[Spec, ...] = ()  # empty, with no project either: the profile's
    packages: tuple[str, ...] = ()
    requirement_files: tuple[str, ...] = ()
    project: str = ""
    source: str | None = None
    is_listed: bool = False  # in dlstack_stacks

    @property
    def is_the_profiles(self) -> bool:
        return not self.specs and not self.project


def asked_stacks(given: Mapping[str, Any], catalog: Catalog) -> list[AskedStack]:
    """SPECs replace the listed stacks; without SPECs, --name picks among them and --with adds to them.

    `given` holds the variables without their prefix.
    """
    listed_stacks = {} if given["specs"] or given["from"] else mapping(given["stacks"], "dlstack_stacks")
    if len(listed_stacks) > MAX_STACKS:
        raise BadInput(f"The request has {len(listed_stacks):,} stacks, and the limit is {MAX_STACKS}.")
    name = text(given["name"], "dlstack_name") if given["name"] is not None else None
    if not listed_stacks:
        return [asked_stack(name, {"specs": given["specs"]}, given, catalog)]
    if name is not None and name not in listed_stacks:
        if len(listed_stacks) > 1:
            raise BadInput(f"There is no stack {name!r} in the request, which has {listed(listed_stacks)}.")
        listed_stacks = {name: next(iter(listed_stacks.values()))}
    chosen = {key: entry for key, entry in listed_stacks.items() if name in (None, key)}
    return [replace(asked_stack(key, entry, given, catalog), is_listed=True) for key, entry in chosen.items()]


def asked_stack(name: str | None, entry: Any, given: Mapping[str, Any], catalog: Catalog) -> AskedStack:
    where = _title(name)
    fields = mapping(entry, where.capitalize(), STACK_KEYS)

    def both(key: str) -> tuple[str, ...]:
        return texts(fields.get(key), f"{key} of {where}") + texts(given[key], f"dlstack_{key}")

    return AskedStack(
        name=None if name is None else stack_name(name),
        specs=parse_stack_specs(spec_texts(fields.get("specs"), f"specs of {where}", catalog), catalog),
        packages=both("with"),
        requirement_files=both("requirements"),
        project=text(given["from"] or fields.get("from") or "", f"from of {where}"),
        source=stack_source(given["source"] or fields.get("source")),
    )


def stack_request(asked: AskedStack, profile: Profile, catalog: Catalog) -> StackRequest:
    """Fill in the profile's SPECs, and read the files."""
    if asked.is_the_profiles and not profile.specs:
        raise BadInput(
            f"The profile {profile.name} has no stack of its own, so {_title(asked.name)} needs a SPEC, "
            f"such as {next(iter(catalog.frameworks))}."
        )
    files = [user_path(file).absolute() for file in asked.requirement_files]
    stack = StackRequest(
        specs=parse_stack_specs(profile.specs, catalog) if asked.is_the_profiles else asked.specs,
        given_name=asked.name,
        requirements=tuple(map(parse_requirement, asked.packages)),
        requirement_files=tuple(map(str, files)),
        file_lines=tuple(line for file in files for line in read_requirements(file)),
        source=asked.source,
    )
    return _with_project(stack, user_path(asked.project).absolute(), catalog) if asked.project else stack


def stack_name(typed: str) -> str:
    if not _NAME.fullmatch(typed):
        raise BadInput(
            f"{typed!r} cannot name a stack. Use up to {MAX_NAME} letters, digits, dots, hyphens and underscores, "
            "starting with a letter or digit."
        )
    return typed


def stack_source(value: Any) -> str | None:
    source = text(value or "", "source").lower()
    if source and source not in STACK_SOURCES:
        raise BadInput(f"{source!r} is not a source. The sources are {listed(STACK_SOURCES)}.")
    return source or None


def spec_texts(value: Any, where: str, catalog: Catalog | None = None) -> tuple[str, ...]:
    """Return the SPECs of a list, or of a mapping such as {torch: "1.7.1", nvcc: true}."""
    if isinstance(value, list):
        items = (spec_texts(item, where, catalog) if isinstance(item, Mapping) else [item] for item in value)
        value = [spec for specs in items for spec in specs]
    if not isinstance(value, Mapping):
        return texts(value, where)
    specs = []
    for name, wanted in value.items():
        if str(wanted).lower() in ("true", "yes"):
            specs.append(str(name))
        elif str(wanted).lower() not in ("false", "no", ""):
            specs.append(with_version(name, text("" if wanted is None else wanted, f"The version of {name}"), catalog))
    return tuple(specs)


def _with_project(stack: StackRequest, path: Path, catalog: Catalog) -> StackRequest:
    from .project.read import read_project

    project = read_project(path, stack.specs, catalog)
    name = stack.given_name or (project.name if project.name and _NAME.fullmatch(project.name) else None)
    lines = (*stack.file_lines, *project.packages)
    return replace(stack, specs=project.specs, given_name=name, file_lines=lines, origin=str(path), notes=project.notes)


def _title(name: str | None) -> str:
    return f"the stack {name}" if name else "the request"
