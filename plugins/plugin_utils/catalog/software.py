"""Checks what the entries of frameworks and companions must hold together."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from packaging.requirements import Requirement

from ..model.catalog import Build, Companion, Framework, Software
from ..model.errors import BadInput, listed

ROLES = Path(__file__).parents[3] / "roles"
# The check files, under ROLES, that belong to no framework.
HARNESS = tuple(
    f"stack/files/{name}.py" for name in ("harness", "sharing", "libcuda", "fatbin", "answers", "installed", "wants")
)
BASE_CHECKS = ("stack/files/check_libraries.py", "stack/files/check_nvcc.py", "stack/files/vector_add.cu")
IMPORTS_CHECK = "stack/files/check_imports.py"
PROJECT_CHECKS = tuple(f"stack/files/{name}.py" for name in ("blame", "importing", "try_imports", "check_project"))
SMOKE_CHECK = "stack/files/check_smoke.py"
BUILT_CHECK = "stack/files/check_built.py"
KERNEL_CHECK = "jupyter/files/check_kernel.py"
TENSORRT_CHECKS = ("tensorrt/files/engines.py", "tensorrt/files/check_tensorrt.py")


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
        if framework.comes_with and framework.comes_with not in frameworks:
            raise BadInput(f"frameworks.{framework.name}.comes_with must be {listed(frameworks, 'or')}.")
    for companion in companions.values():
        where = f"companions.{companion.name}"
        if companion.framework not in frameworks:
            raise BadInput(f"{where}.framework must be {listed(frameworks, 'or')}, not {companion.framework!r}.")
        _check_programs(companion, where, required=companion.optional)
    _check_file_names([*frameworks.values(), *companions.values()])


def check_build(build: Build, companion: Companion | None, where: str) -> None:
    """Raise BadInput for a build that lacks what the solver needs. `companion`: the one that it is a build of."""
    if companion and (not build.beside or Requirement(build.beside).name != companion.framework):
        raise BadInput(f"{where} needs beside, with the releases that it takes, as in '{companion.framework}==2.4.1'.")
    # A companion that states no archs is taken to have code for the same GPUs as its framework.
    if not companion and build.cuda and not build.archs:
        raise BadInput(f"{where} needs archs for its CUDA {build.cuda} build.")
    if build.source == "source" and not companion:
        raise BadInput(f"{where} cannot come from its source: only a companion can.")
    if build.source == "url" and not (build.package and Requirement(build.package).url):
        raise BadInput(f"{where} comes from a URL, and so needs package: '{build.component} @ URL'.")


def needs_nvcc(program: Path) -> bool:
    return program.name.endswith("_nvcc.py")


def _check_programs(known: Software, where: str, required: bool) -> None:
    paths = [Path(name) for name in known.checks]
    for path in paths:
        if not path.is_file():
            raise BadInput(f"{where}.checks names {path}, which is not a file.")
    if required and not any(path.match("check_*.py") and not needs_nvcc(path) for path in paths):
        raise BadInput(f"{where} needs a check program: name a file check_{known.name}.py under checks.")


def _check_file_names(software: Sequence[Software]) -> None:
    """Refuse two files of one name: a stack's are all put in one folder, where one would replace the other."""
    shared = (
        *HARNESS,
        *BASE_CHECKS,
        IMPORTS_CHECK,
        *PROJECT_CHECKS,
        SMOKE_CHECK,
        BUILT_CHECK,
        KERNEL_CHECK,
        *TENSORRT_CHECKS,
    )
    taken = {Path(name).name: str(ROLES / name) for name in shared}
    for path in (path for known in software for path in known.checks):
        other = taken.setdefault(Path(path).name, path)
        if other != path:
            raise BadInput(f"The check file {path} has the name of {other}. Rename it.")


def _check_role(framework: Framework) -> None:
    """Refuse a role that is not this framework's, as no playbook would build its stacks."""
    if framework.role and not (ROLES / framework.role / "files" / f"check_{framework.name}.py").is_file():
        raise BadInput(
            f"frameworks.{framework.name}.role is {framework.role!r}, and dlstack has no such role for it. "
            "Leave it out, and the role stack builds it."
        )
