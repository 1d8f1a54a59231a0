"""Parses the public variables into a request."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..catalog.load import catalog_paths, load_catalog
from ..catalog.lookup import declared_distribution, declared_gpu
from ..model.catalog import Catalog, Profile
from ..model.errors import BadInput, did_you_mean, listed
from ..model.request import Request
from ..model.values import switch, text, texts
from .framework_roles import FrameworkRoles
from .from_lock import named_lock, under_lock
from .role_variables import RoleVariables, Scope
from .stacks import STACK_KEYS, AskedStack, asked_stacks, spec_texts, stack_request
from .system import files_in, mirror, system_sources
from .system_layers import asked_layers, kind_of_role, layer_settings, layers_of_role
from .variables import check_names


def parse_request(variables: Mapping[str, Any], scope: Scope | None = None, may_clone: bool = False) -> Request:
    """`variables` holds the dlstack_* variables, and any of the roles' own. Only a run `may_clone` a project."""

    def get(name: str) -> Any:
        value = variables.get(f"dlstack_{name}")
        return None if value == "" else value

    def flag(name: str) -> bool:
        return switch(get(name), f"dlstack_{name}")

    roles = RoleVariables(variables, scope or Scope(), check_names(variables))
    catalog_files = catalog_paths(get("catalog"))
    catalog = load_catalog(catalog_files)
    profile = _profile(text(get("profile") or "local", "dlstack_profile"), catalog)
    os = text(get("os"), "dlstack_os") if get("os") else None
    system_only = flag("system_only")
    typed_layers = spec_texts(get("system"), "dlstack_system")
    layers = asked_layers(typed_layers, None if system_only else profile, roles, flag("adopt") or flag("desktop"))
    system_role = kind_of_role(roles.scope.role)
    stackless = system_only or flag("skip_stacks") or bool(system_role)
    given = {name: get(name) for name in ("stacks", "name", *STACK_KEYS)}
    stacks = [] if stackless else _stacks(FrameworkRoles(roles, given, profile, catalog))
    lock = None if system_only else named_lock(variables)
    folder, files = files_in(get("files"))
    request = Request(
        profile=profile,
        catalog=catalog,
        stacks=tuple(stack_request(stack, profile, catalog, may_clone) for stack in stacks),
        system=(*layers.implied.values(), *layers.named.values()),
        implied=tuple(layers.implied.values()),
        absent=layers.absent,
        system_sources=system_sources(get("system_source"), [*layers.implied, *layers.named]),
        system_upgrade=flag("system_upgrade"),
        adopt=flag("adopt"),
        shared=flag("shared"),
        settings=layer_settings(roles) | ({"nvidia_driver_desktop": True} if flag("desktop") else {}),
        files_folder=folder,
        files=files,
        nvidia_url=mirror(get("nvidia_url"), "dlstack_nvidia_url"),
        archive_url=mirror(get("archive_url"), "dlstack_archive_url"),
        gpus=_gpus(texts(get("gpu"), "dlstack_gpu"), catalog),
        os=declared_distribution(os, catalog)[0].id if os else None,
        driver=_driver(text(get("driver"), "dlstack_driver")) if get("driver") else None,
        catalog_files=catalog_files,
        force=flag("force"),
        upgrade=flag("upgrade"),
        notebook_python=text(get("notebook_python") or "python3", "dlstack_notebook_python"),
        warnings=tuple(dict.fromkeys(roles.warnings)),
    )
    if not lock:
        return request
    name = stacks[0].name if roles.scope.role and len(stacks) == 1 else given["name"]
    asked = any(given[key] for key in ("with", "without", "requirements", "conda")) or not all(
        stack.is_the_profiles for stack in stacks
    )
    request = under_lock(request, lock, name, asked, stackless, may_clone)
    if system_role:
        own = layers_of_role(system_role, roles)
        return replace(request, system=tuple(spec for spec in request.system if spec.name in own))
    return request


def _stacks(roles: FrameworkRoles) -> list[AskedStack]:
    stacks = asked_stacks(roles.given, roles.catalog)
    if framework := roles.catalog.framework_with_role(roles.variables.scope.role or ""):
        return roles.for_one_role(framework, stacks)
    stacks = roles.for_all_roles(stacks)
    # A profile with no stack of its own has none, unless something is said about one.
    is_unasked = all(stack.is_the_profiles for stack in stacks) and not any(roles.given.values())
    return [] if is_unasked and not roles.profile.specs else stacks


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
