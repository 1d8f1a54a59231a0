"""Turns what --from names into the request for a stack."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ....module_utils.projects.files import MAX_FILES
from ....module_utils.projects.layout import Layout
from ...catalog.names import native_needs
from ...model.catalog import Catalog
from ...model.errors import BadInput, listed
from ...model.project import Origin
from ...model.request import STACK_NAME, StackRequest
from ...model.spec import Spec
from ...model.values import user_path
from ..requirement_lines import ListedFolder, sorted_out
from . import git
from .caps import add_caps
from .dating import date_of
from .discovery import find_files
from .entries import ProjectEntry
from .folders import described, plain_name, sources_hash
from .formats import DOCKERFILE, is_a_plain_list
from .gathering import Gathered, first_few
from .guessing import add_framework_underneath, add_imports, add_instructions
from .imports import Imports
from .package_files import PACKAGE_FILES, package_files
from .reporting import notes_on, project_of
from .sorting import sort_out
from .syntax import least_minor


def with_project(stack: StackRequest, typed: str, catalog: Catalog, may_clone: bool = False) -> StackRequest:
    """`may_clone`: a git address is cloned into the working folder, and not only read."""
    path, origin, place = _located(typed, may_clone)
    is_folder, root = path.is_dir(), _top_of(path)
    is_plain = not is_folder and is_a_plain_list(path)
    gathered = Gathered(root, catalog, git.empty_submodules(root))
    if is_folder:
        stack = replace(stack, as_of=_read_folder(gathered, stack))
    else:
        _read_file(gathered, path, is_plain)
    _leave_out(gathered, stack.without)
    found = sort_out(gathered.entries, stack.specs, path, is_plain, catalog)
    if not found.has_framework and is_plain:
        raise BadInput(
            f"{path} names none of {listed(catalog.frameworks, 'or')}. Add one as a SPEC, give --from the project's "
            "folder so that its code is read too, or use python==3.12 with -r."
        )
    folders = described(gathered.folders.values(), root, catalog)
    built_here = [own["name"] for own in folders]
    lines = sorted_out(line for line in dict.fromkeys(found.others) if ProjectEntry(line).name not in built_here)
    needed = [] if is_plain else [name for entry in gathered.entries for name in native_needs(entry.name)]
    stack = replace(stack, file_lines=(*stack.file_lines, *lines.plain))
    return replace(
        stack,
        specs=(*stack.specs, *found.specs) or (Spec("python"),),
        given_name=stack.given_name or _name(gathered, is_plain),
        is_named_by_user=bool(stack.given_name),
        origin=origin,
        place={**place, "sources": sources_hash(folders, root)} if folders else place,
        notes=notes_on(path, gathered, found, is_plain),
        project=project_of(gathered, found, stack, is_folder, is_plain),
        native=tuple({spec.split()[0]: spec for spec in (*needed, *found.native)}.values()),
        folders=folders,
        editable=(*stack.editable, *lines.editable),
    )


def with_folders(stack: StackRequest, listed_folders: Sequence[ListedFolder], catalog: Catalog) -> StackRequest:
    """Add the folders that the files under -r list, and what those require."""
    source = Path(stack.requirement_files[0])
    root = Path(stack.place["folder"]) if stack.place else source.parent.resolve()
    gathered = Gathered(root, catalog, git.empty_submodules(root), is_strict=True)
    for folder in listed_folders:
        gathered.add_folder(folder, source)
    known = [own["path"] for own in stack.folders]
    folders = [own for own in described(gathered.folders.values(), root, catalog) if own["path"] not in known]
    names = ["python", *(own["name"] for own in (*folders, *stack.folders))]
    _leave_out(gathered, stack.without)
    lines = sorted_out(entry.line for entry in gathered.entries if entry.line and entry.name not in names)
    return replace(
        stack,
        file_lines=(*stack.file_lines, *lines.plain),
        folders=(*folders, *stack.folders),
        place={**(stack.place or {"folder": str(root)}), "sources": sources_hash([*folders, *stack.folders], root)},
    )


def _leave_out(gathered: Gathered, names: Sequence[str]) -> None:
    def is_unwanted(entry: ProjectEntry) -> bool:
        known = gathered.catalog.software_of(entry.name)
        return (known.name if known else entry.name) in names

    if names:
        gathered.left_out += [entry.name for entry in gathered.entries if is_unwanted(entry)]
        gathered.entries = [entry for entry in gathered.entries if not is_unwanted(entry)]


def _located(typed: str, may_clone: bool) -> tuple[Path, str, Origin]:
    """Return what to read, how a command names it, and where the project is."""
    if address := git.as_address(typed):
        folder = Path.cwd() / plain_name(address.name)
        clone = git.clone(address, folder, may_clone)
        return clone, typed, {"folder": str(folder), "git": f"{address.url}@{git.commit_of(clone)}"}
    path = user_path(typed).absolute()
    return path, str(path), {"folder": str(_top_of(path))}


def _top_of(path: Path) -> Path:
    is_set_aside = DOCKERFILE.fullmatch(path.name) and path.parent.name.lower() in ("docker", ".devcontainer")
    return (path if path.is_dir() else path.parents[1] if is_set_aside else path.parent).resolve()


def _read_file(gathered: Gathered, path: Path, is_plain: bool) -> None:
    gathered.add_list(path if is_plain else path.parent.resolve() / path.name)
    if path.name in PACKAGE_FILES:
        # Many a package leaves its framework to the user, so its code is read too.
        gathered.add_folder(ListedFolder(gathered.root, editable=True), path)
        add_imports(gathered, Imports(Layout(gathered.root), gathered.catalog))
    if not is_plain:
        add_framework_underneath(gathered)
        if not (gathered.entries or gathered.folders):
            raise BadInput(f"{path} names no package. To read the rest of the project, give --from its folder.")


def _read_folder(gathered: Gathered, stack: StackRequest) -> str | None:
    """Gather all that it tells, and return the date that it is to be resolved as of."""
    root, layout = gathered.root, Layout(gathered.root)
    files, imports = find_files(layout), Imports(layout, gathered.catalog)
    _require_a_project(layout, bool(files.lists))
    for path in files.lists:
        gathered.add_list(path)
    if package_files(root):
        gathered.add_folder(ListedFolder(root, editable=True), root)
    instructed = [entry for path in files.instructions for entry in add_instructions(gathered, path, imports)]
    add_imports(gathered, imports)
    add_framework_underneath(gathered)
    date = stack.as_of
    if not stack.typed_date:
        lists = [str(path.relative_to(root)) for path in files.lists]
        date, reason = date_of(root, lists, [*gathered.entries, *instructed], gathered.catalog)
        gathered.guesses.insert(0, f"Its date is {date}: {reason}." if date else f"It is undated: {reason}.")
    add_caps(gathered, imports, date)
    gathered.least_python = f"3.{max((least_minor(layout.code(file)) for file in layout.core), default=0)}"
    if files.passed_over:
        gathered.guesses.append(f"Not read: {first_few(files.passed_over)}. To add a requirements file: -r FILE.")
    return date


def _require_a_project(layout: Layout, has_lists: bool) -> None:
    root = layout.root
    is_plainly_one = (root / ".git").exists() or package_files(root) or (root / "requirements.txt").exists()
    if not layout.listing.is_whole and not is_plainly_one:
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


def _name(gathered: Gathered, is_plain: bool) -> str | None:
    if is_plain:
        return gathered.name if gathered.name and STACK_NAME.fullmatch(gathered.name) else None
    return plain_name(gathered.root.name)
