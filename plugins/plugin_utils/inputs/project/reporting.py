"""Puts together what a request holds, and a plan says, of a project that has been read."""

from __future__ import annotations

from pathlib import Path

from ...catalog.names import well_known_packages
from ...model.errors import printable
from ...model.project import Project, ProjectReport
from ...model.request import StackRequest
from .gathering import Gathered, first_few, missing_submodules
from .sorting import Sorted


def project_of(gathered: Gathered, found: Sorted, stack: StackRequest, is_folder: bool, is_plain: bool) -> Project:
    """`stack` has the project's lines, and still only the user's own SPECs."""
    catalog = gathered.catalog
    named = [entry for entry in gathered.entries if entry.name and entry.line in stack.file_lines]
    unknown = [own for own in named if own.name not in well_known_packages() and not catalog.software_of(own.name)]
    is_pinned = any(spec.name in catalog.frameworks and "==" in str(spec.versions) for spec in found.specs)
    missing = list(gathered.empty_submodules) if is_folder else []
    return Project(
        report=_report(gathered, found, stack, missing, is_plain),
        typed=tuple(spec.name for spec in stack.specs),
        is_folder=is_folder,
        is_a_plain_list=is_plain,
        stated=tuple(found.stated),
        optional=tuple(entry.name for entry in named if entry.is_guess),
        from_conda=tuple(entry.name for entry in unknown if entry.is_from_conda),
        python=gathered.python,
        least_python=gathered.least_python,
        # An image's CUDA says nothing of which release pip would have put on it.
        cuda=found.cuda or (gathered.cuda if is_pinned else None),
        missing_submodules=tuple(missing),
    )


def notes_on(path: Path, gathered: Gathered, found: Sorted, is_plain: bool) -> tuple[str, ...]:
    others = len([line for line in found.others if is_plain or not line.startswith("--constraint")])
    count = "1 other package" if others == 1 else f"{others or 'no'} other packages"
    notes = [f"From {path.resolve().name}: {' '.join(map(str, found.specs)) or 'no SPEC'}, and {count}."]
    if is_plain and found.left_out:
        notes.append(f"Left out, as not Python packages for Linux: {first_few(found.left_out)}.")
    notes += [entry.note for entry in gathered.entries if entry.note and is_plain]
    return tuple(map(printable, notes))


def _report(
    gathered: Gathered, found: Sorted, stack: StackRequest, missing: list[str], is_plain: bool
) -> ProjectReport:
    guesses = [
        *gathered.guesses,
        *dict.fromkeys(entry.note for entry in gathered.entries if entry.note and not is_plain),
    ]
    if missing:
        guesses.append(f"T{missing_submodules(missing, gathered.root)[1:]}")
    software = [str(spec) for spec in found.specs if spec.name in gathered.catalog.software]
    others = [line.removeprefix("--editable ") for line in dict.fromkeys(found.others)]
    others = [line.partition(" --hash")[0] for line in others if line in stack.file_lines and line[0] != "-"]
    return {
        "files": gathered.files,
        "as_of": stack.as_of,
        "packages": [*software, *others],
        "moved": [*gathered.moved, *found.dropped],
        "left_out": list(dict.fromkeys([*found.left_out, *gathered.left_out])),
        "guesses": guesses,
        "is_dated_by_user": bool(stack.typed_date),
    }
