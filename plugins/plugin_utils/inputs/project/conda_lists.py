"""Reads a conda environment.yml."""

from __future__ import annotations

from typing import Any

from ...model.catalog import Catalog
from ...model.errors import BadInput
from ...model.values import mapping, text, texts
from ...userfiles.yaml_files import parse_yaml
from ..requirements_file import RequirementsFile, require_few, with_includes
from .conda_specs import conda_entry
from .entries import ProjectEntry, ProjectFile
from .pip_lists import lines_in, pip_entries


def read_environment(file: RequirementsFile, catalog: Catalog) -> ProjectFile:
    path = file.path
    environment = mapping(parse_yaml(file.content, path), str(path))
    if not isinstance(environment.get("dependencies"), list):
        raise BadInput(f"{path} has no list of dependencies, as a conda environment has. Is it for -f?")
    entries: list[ProjectEntry] = []
    for item in filter(None, environment["dependencies"]):
        entries += _dependency_entries(item, file, catalog)
        require_few(len(entries), path)
    variables = mapping(environment.get("variables"), f"{path}: variables")
    entries += [ProjectEntry(f"the variable {name}", usable=False) for name in variables]
    return ProjectFile(tuple(entries), text(environment.get("name") or "", f"{path}: name") or None)


def _dependency_entries(item: Any, file: RequirementsFile, catalog: Catalog) -> list[ProjectEntry]:
    if not isinstance(item, dict):
        return [conda_entry(text(item, f"A dependency in {file.path}"), catalog)]
    typed = texts(mapping(item, f"{file.path}: dependencies", ("pip",)).get("pip"), f"{file.path}: pip")
    return list(pip_entries(with_includes(lines_in(typed, file.path, "pip"), file.path), catalog))
