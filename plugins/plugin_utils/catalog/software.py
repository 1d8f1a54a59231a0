"""Checks what the entries of frameworks and companions must hold together."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from pathlib import Path

from ..model.catalog import Companion, Framework, Software
from ..model.errors import BadInput, listed

ROLES = Path(__file__).parents[3] / "roles"


def check_software(
    frameworks: Mapping[str, Framework], companions: Mapping[str, Companion], reserved: Collection[str]
) -> None:
    """Raise BadInput for an entry that could not be planned, built or checked. `reserved`: names that none may have."""
    taken = set(reserved)
    for known in (*frameworks.values(), *companions.values()):
        for name in (known.name, *known.aliases):
            if name in taken:
                raise BadInput(f"{name!r} cannot name a framework or a companion, as that name is taken.")
            taken.add(name)
    for framework in frameworks.values():
        _check_programs(framework, f"frameworks.{framework.name}", required=True)
        _check_role(framework)
    for companion in companions.values():
        where = f"companions.{companion.name}"
        if companion.framework not in frameworks:
            raise BadInput(f"{where}.framework must be {listed(frameworks, 'or')}, not {companion.framework!r}.")
        _check_programs(companion, where, required=companion.optional)


def is_check_program(path: Path) -> bool:
    return path.match("check_*.py")


def needs_nvcc(program: Path) -> bool:
    return program.name.endswith("_nvcc.py")


def _check_programs(known: Software, where: str, required: bool) -> None:
    paths = [Path(name) for name in known.checks]
    for path in paths:
        if not path.is_file():
            raise BadInput(f"{where}.checks names {path}, which is not a file.")
    if required and not any(is_check_program(path) and not needs_nvcc(path) for path in paths):
        raise BadInput(f"{where} needs a check program: name a file check_{known.name}.py under checks.")


def _check_role(framework: Framework) -> None:
    """Refuse a role that the collection lacks, as no playbook would build its stacks."""
    if framework.role and not (ROLES / framework.role / "tasks").is_dir():
        raise BadInput(
            f"frameworks.{framework.name}.role is {framework.role!r}, and dlstack has no such role. "
            "Leave it out, and the role stack builds it."
        )
