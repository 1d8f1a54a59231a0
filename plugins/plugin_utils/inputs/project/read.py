"""Turns what --from names into the request for a stack."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from packaging.requirements import Requirement

from ....module_utils.projects.files import MAX_FILES
from ....module_utils.projects.layout import Layout
from ...catalog.dates import days_after, released
from ...catalog.names import native_needs, well_known_packages
from ...model.catalog import Catalog
from ...model.errors import BadInput, listed, printable
from ...model.project import Origin, Project, ProjectReport
from ...model.request import STACK_NAME, StackRequest
from ...model.spec import Spec
from ...model.values import user_path
from ..requirement_lines import ListedFolder, sorted_out
from ..requirements import as_requirement, pinned_version
from . import git
from .dating import date_of
from .discovery import find_files
from .entries import ProjectEntry
from .folders import described, plain_name, sources_hash
from .formats import is_a_plain_list
from .gathering import Gathered, first_few, missing_submodules
from .guessing import Guesser
from .imports import Imports
from .package_files import PACKAGE_FILES, package_files
from .sorting import Sorted, sort_out

# For this long after a name was removed, code that still uses it was likely run with a release that had it.
_DAYS_BEHIND = 730


def with_project(stack: StackRequest, typed: str, catalog: Catalog, may_clone: bool = False) -> StackRequest:
    """`may_clone`: a git address is cloned into the working folder, and not only read."""
    path, origin, place = _located(typed, may_clone)
    is_folder = path.is_dir()
    is_plain = not is_folder and is_a_plain_list(path)
    root = (path if is_folder else path.parent).resolve()
    gathered = Gathered(root, catalog, git.empty_submodules(root))
    if is_folder:
        stack = _read_folder(gathered, stack)
    else:
        _read_file(gathered, path)
    found = sort_out(gathered.entries, stack.specs, path, is_plain, catalog)
    if not found.has_framework and is_plain:
        raise BadInput(
            f"{path} names none of {listed(catalog.frameworks, 'or')}. Add one as a SPEC, give --from the project's "
            "folder so that its code is read too, or use python==3.12 with -r."
        )
    folders = described(gathered.folders.values(), root, catalog)
    lines = sorted_out(
        line for line in dict.fromkeys(found.others) if not _is_among(line, [own["name"] for own in folders])
    )
    needed = [] if is_plain else [name for entry in gathered.entries for name in native_needs(entry.name)]
    native = tuple({spec.split()[0]: spec for spec in (*needed, *found.native)}.values())
    return replace(
        stack,
        specs=(*stack.specs, *found.specs) or (Spec("python"),),
        given_name=stack.given_name or _name(gathered, is_plain),
        is_named_by_user=bool(stack.given_name),
        file_lines=(*stack.file_lines, *lines.plain),
        origin=origin,
        place={**place, "sources": sources_hash(folders, root)} if folders else place,
        notes=tuple(map(printable, _notes(path, found, gathered, is_plain))),
        project=_project(gathered, found, stack, lines.plain, is_folder, is_plain),
        native=native,
        folders=folders,
        editable=(*stack.editable, *lines.editable),
    )


def with_folders(stack: StackRequest, listed_folders: Sequence[ListedFolder], catalog: Catalog) -> StackRequest:
    """Add the folders that the files under -r list, and what those require."""
    source = Path(stack.requirement_files[0])
    root = Path(stack.place["folder"]) if stack.place else source.parent.resolve()
    gathered = Gathered(root, catalog, git.empty_submodules(root))
    for folder in listed_folders:
        gathered.add_folder(folder, source)
    known = [own["path"] for own in stack.folders]
    folders = [own for own in described(gathered.folders.values(), root, catalog) if own["path"] not in known]
    names = ["python", *(own["name"] for own in (*folders, *stack.folders))]
    lines = sorted_out(entry.line for entry in gathered.entries if entry.line and entry.name not in names)
    return replace(
        stack,
        file_lines=(*stack.file_lines, *lines.plain),
        folders=(*folders, *stack.folders),
        place={**(stack.place or {"folder": str(root)}), "sources": sources_hash([*folders, *stack.folders], root)},
    )


def _located(typed: str, may_clone: bool) -> tuple[Path, str, Origin]:
    """Return what to read, how a command names it, and where the project is."""
    if address := git.as_address(typed):
        folder = Path.cwd() / plain_name(address.name)
        clone = git.clone(address, folder, may_clone)
        return clone, typed, {"folder": str(folder), "git": f"{address.url}@{git.commit_of(clone)}"}
    path = user_path(typed).absolute()
    return path, str(path), {"folder": str((path if path.is_dir() else path.parent).resolve())}


def _read_file(gathered: Gathered, path: Path) -> None:
    """A package's file, or one that names only a Python, is of no use without the rest of its folder."""
    root = gathered.root
    gathered.add_list(path if is_a_plain_list(path) else root / path.name)
    if path.name in PACKAGE_FILES:
        gathered.add_folder(ListedFolder(root, editable=True), path)
        Guesser(gathered, Imports(Layout(root), gathered.catalog)).add_imports()


def _read_folder(gathered: Gathered, stack: StackRequest) -> StackRequest:
    """Gather all that it tells, and return the request with its date."""
    root, layout = gathered.root, Layout(gathered.root)
    files = find_files(layout)
    _require_a_project(layout, bool(files.lists))
    for path in files.lists:
        gathered.add_list(path)
    if package_files(root):
        gathered.add_folder(ListedFolder(root, editable=True), root)
    imports = Imports(layout, gathered.catalog)
    guesser = Guesser(gathered, imports)
    for path in files.instructions:
        guesser.add_instructions(path)
    guesser.add_imports()
    if not stack.typed_date:
        date, reason = date_of(
            root, [str(path.relative_to(root)) for path in files.lists], gathered.entries, gathered.catalog
        )
        gathered.guesses.insert(
            0, f"Its date is {date}: {reason}." if date else f"It takes today's releases, as {reason}."
        )
        stack = replace(stack, as_of=date)
    gathered.entries += list(_limits_in_the_code(gathered, imports, stack.as_of))
    if files.passed_over:
        gathered.guesses.append(f"Not read: {first_few(files.passed_over)}. To add a requirements file: -r FILE.")
    return stack


def _require_a_project(layout: Layout, has_lists: bool) -> None:
    root = layout.root
    has_code_on_top = any("/" not in path for path in layout.own) or bool(layout.packages)
    if not layout.listing.is_whole and not (
        (has_lists or has_code_on_top)
        and ((root / ".git").exists() or package_files(root) or (root / "requirements.txt").exists())
    ):
        raise BadInput(
            f"{root} holds more than {MAX_FILES:,} files, which is the limit, and is not the top of one project. "
            "Give --from the project's own folder, or its requirements file."
        )
    if not has_lists and not any(path.count("/") <= 2 for path in layout.own):
        inner = layout.listing.repositories
        hint = f" Did you mean {listed(inner[:5], 'or')}?" if inner else ""
        raise BadInput(
            f"{root} holds no Python project: no requirements file, conda environment, pyproject.toml or setup.py, "
            f"and no .py file near its top.{hint}"
        )


def _limits_in_the_code(gathered: Gathered, imports: Imports, date: str | None) -> Iterator[ProjectEntry]:
    """Yield a cap for each package that has removed something which the code uses, unless the project rules it out."""
    for old in imports.old_names():
        cap = Requirement(old.keeps)
        (bound,) = (clause.version for clause in cap.specifier)
        removed = released(cap.name, bound)
        is_likely = old.is_everywhere or not (date and removed) or date < days_after(removed, _DAYS_BEHIND)
        stated = [
            own for entry in gathered.entries if gathered.key(entry) == cap.name and (own := as_requirement(entry.line))
        ]
        floors = [clause.version for own in stated for clause in own.specifier if clause.operator[0] in "=>~"]
        is_open = not any(map(pinned_version, stated)) and all(
            cap.specifier.contains(own, prereleases=True) for own in floors
        )
        if is_likely and is_open and not (date and removed and date < removed):
            is_software = cap.name in gathered.catalog.software
            if stated or not is_software:
                gathered.guesses.append(f"{old.keeps}, as {old.file} uses {old.name}, which later releases lack.")
                yield ProjectEntry(old.keeps if is_software else f"--constraint {old.keeps}")


def _project(
    gathered: Gathered, found: Sorted, stack: StackRequest, lines: tuple[str, ...], is_folder: bool, is_plain: bool
) -> Project:
    missing = [path for path in gathered.empty_submodules if is_folder]
    guesses = [
        *gathered.guesses,
        *([missing_submodules(missing, gathered.root).replace("t", "T", 1)] if missing else ()),
    ]
    requirements = [
        *map(str, found.specs),
        *(line.partition(" --hash")[0] for line in lines if not line.startswith("-")),
    ]
    report: ProjectReport = {
        "files": gathered.files,
        "as_of": stack.as_of,
        "packages": [
            line for line in requirements if not line.startswith(("python=", "python>", "python<", "cuda==", "nvcc"))
        ],
        "moved": [*gathered.moved, *found.dropped],
        "left_out": list(dict.fromkeys([*found.left_out, *gathered.left_out])),
        "guesses": [*guesses, *(entry.note for entry in gathered.entries if entry.note and not is_plain)],
        "is_dated_by_user": bool(stack.typed_date),
    }
    is_pinned = any(spec.name in gathered.catalog.frameworks and "==" in str(spec.versions) for spec in found.specs)
    named = [entry for entry in gathered.entries if entry.name and entry.usable]
    return Project(
        report=report,
        typed=tuple(spec.name for spec in stack.specs),
        is_folder=is_folder,
        is_a_plain_list=is_plain,
        stated=tuple(found.stated),
        optional=tuple(entry.name for entry in named if entry.is_guess),
        from_conda=tuple(
            entry.name
            for entry in named
            if entry.is_from_conda
            and entry.line in lines
            and entry.name not in well_known_packages()
            and not gathered.catalog.software_of(entry.name)
        ),
        python=gathered.python,
        # An image's CUDA says nothing of which release pip would have put on it.
        cuda=found.cuda or (gathered.cuda if is_pinned else None),
        missing_submodules=tuple(missing),
    )


def _is_among(line: str, names: list[str]) -> bool:
    return ProjectEntry(line).name in names


def _name(gathered: Gathered, is_plain: bool) -> str | None:
    if is_plain:
        name = gathered.name
        return name if name and STACK_NAME.fullmatch(name) else None
    return plain_name(gathered.root.name)


def _notes(path: Path, found: Sorted, gathered: Gathered, is_plain: bool) -> list[str]:
    others = len([line for line in found.others if is_plain or not line.startswith("--constraint")])
    count = "1 other package" if others == 1 else f"{others or 'no'} other packages"
    notes = [f"From {path.resolve().name}: {' '.join(map(str, found.specs)) or 'no SPEC'}, and {count}."]
    if is_plain and found.left_out:
        notes.append(f"Left out, as not Python packages for Linux: {first_few(found.left_out)}.")
    return [*notes, *(entry.note for entry in gathered.entries if entry.note and is_plain)]
