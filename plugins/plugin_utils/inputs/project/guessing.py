"""Fills the gaps in a project's lists from its instructions and its imports, and notes each guess."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ...catalog.names import framework_under, is_listed, packages_with
from ...model.catalog import Companion, Framework, Software
from ...model.errors import BadInput
from ..requirement_lines import ListedFolder
from ..requirements import as_requirement
from .entries import ProjectEntry
from .formats import read_project_file
from .gathering import Gathered, first_few
from .imports import Imports, Use
from .package_files import source_tree

_MOST_SETUPS_READ = 100


def add_instructions(gathered: Gathered, path: Path, imports: Imports) -> tuple[ProjectEntry, ...]:
    """Add what a Dockerfile or a README installs, and return all of it. Beside a list, only what is imported counts."""
    try:
        file = read_project_file(path, gathered.root, gathered.catalog)
    except BadInput as error:
        gathered.guesses.append(f"Passed over: {error}")
        return ()
    is_the_list = not any(entry.name not in ("", "python") and entry.usable for entry in gathered.entries)
    taken = [entry for entry in file.entries if _is_wanted(entry, is_the_list, gathered, imports)]
    if any(isinstance(gathered.catalog.software_of(entry.name), Framework) for entry in taken):
        taken += [entry for entry in file.entries if is_listed("toolkits", entry.name) or not entry.line]
    names = (gathered.shown(entry.folder.path) if entry.folder else entry.name for entry in taken)
    if new := list(filter(None, names)):
        gathered.guesses.append(f"From the install lines of {gathered.shown(path)}: {first_few(new)}.")
    for url, place in file.clones:
        command = shlex.join(["git", "clone", url, place])
        gathered.guesses.append(f"{gathered.shown(path)} adds {place}, which is missing. In {gathered.root}: {command}")
    if gathered.take_settings(file) or taken:
        gathered.add([replace(entry, is_guess=entry.is_guess or not is_the_list) for entry in taken], path)
    return file.entries


def add_imports(gathered: Gathered, imports: Imports) -> None:
    """Add the well-known packages that the code imports, and the folders that build what it imports."""
    added, unknown = list(_add_frameworks(gathered, imports)), []
    _keep_helpers_on_the_cpu(gathered, imports)
    for line, file in dict(imports.versions_asserted()).items():
        gathered.guesses.append(f"{line}, as {file} insists on it.")
        gathered.add([ProjectEntry(line)], gathered.root / file)
    for use in imports.uses:
        packages = _packages_for(use, gathered, imports)
        if _is_built_here(use, gathered) or any(map(gathered.has, packages)):
            continue
        if packages:
            added.append(packages[0])
            gathered.entries.append(ProjectEntry(packages[0], is_guess=True))
        elif not (imports.software_of(use) or _is_listed(use, gathered) or _add_its_folder(use, gathered, imports)):
            unknown.append(f"{use.module.partition('.')[0]} ({use.file})")
    if added:
        gathered.guesses.append(f"From the imports in its code: {first_few(added)}.")
    if unknown:
        gathered.guesses.append(
            f"Its code also imports {first_few(unknown)}. Such a name may be a stranger's on PyPI, so nothing is "
            "installed for it unless another package brings it. To add a package: --with NAME."
        )
    for program, file in imports.programs_run():
        if not gathered.has(program):
            gathered.entries.append(ProjectEntry(program, usable=False, native=program, is_guess=True))
            gathered.guesses.append(f"{program} comes from conda-forge, as {file} runs it.")


def add_framework_underneath(gathered: Gathered) -> None:
    for package in [entry.name for entry in gathered.entries]:
        if (framework := framework_under(package)) and not gathered.frameworks:
            gathered.entries.append(ProjectEntry(framework))
            gathered.guesses.append(f"{framework} is added, as {package} needs it.")


def _add_frameworks(gathered: Gathered, imports: Imports) -> Iterator[str]:
    """Add the framework that the code is built on and, for the CPU where it can be, any other that its core imports."""
    for known in map(gathered.catalog.frameworks.__getitem__, imports.frameworks):
        present = gathered.frameworks
        if present.isdisjoint({known.name, known.comes_with}) and (not present or imports.is_vital(known)):
            is_a_helper = present and gathered.catalog.has_cpu_build(known.name, "pypi")
            line = f"{known.name}[cpu]" if is_a_helper else known.name
            gathered.entries.append(ProjectEntry(line, is_guess=bool(present)))
            yield line


def _keep_helpers_on_the_cpu(gathered: Gathered, imports: Imports) -> None:
    """Beside the framework that the code is built on, another mostly reads data or writes logs."""
    main = next(iter(imports.frameworks), None)
    for index, entry in enumerate(gathered.entries if main in gathered.frameworks else ()):
        wanted, known = as_requirement(entry.line), gathered.catalog.frameworks.get(entry.name)
        is_a_helper = known and known.name != main and gathered.catalog.has_cpu_build(known.name, "pypi")
        if wanted and known and is_a_helper and not (wanted.extras or wanted.url):
            wanted.extras = {"cpu"}
            gathered.entries[index] = replace(entry, line=str(wanted))
            gathered.guesses.append(
                f"{known.name} gets no GPU, as the code is built on {main}. To give it one, name it as a SPEC."
            )


def _packages_for(use: Use, gathered: Gathered, imports: Imports) -> list[str]:
    """A companion may take hours to build, so it is added only where the project cannot start without it."""
    known = imports.software_of(use)
    if isinstance(known, Companion) and known.optional and use.is_vital and known.framework in gathered.frameworks:
        return [known.name]
    return packages_with(use.module)


def _is_wanted(entry: ProjectEntry, is_the_list: bool, gathered: Gathered, imports: Imports) -> bool:
    if entry.folder:
        return entry.folder.path not in (gathered.root, *gathered.folders) and not _is_an_optional_kernel(
            entry.folder.path, imports
        )
    if not entry.name:
        return is_the_list and entry.line.startswith("--") and not entry.is_guess
    own_names = {_bare(name) for name in (gathered.name or "", gathered.root.name, *imports.layout.packages)}
    if gathered.has(entry.name) or _bare(entry.name) in own_names or is_listed("brought", entry.name):
        return False
    if known := gathered.catalog.software_of(entry.name):
        return _is_wanted_software(known, is_the_list, gathered, imports)
    # A README also tells how to get other people's repositories, for one experiment or another.
    is_all_taken = is_the_list and not (entry.is_guess and "://" in entry.line)
    is_imported = any(_holds(entry.name, use) for use in imports.uses if use.is_of_the_core)
    return bool(entry.native) or (entry.usable and (is_all_taken or is_imported))


def _is_an_optional_kernel(folder: Path, imports: Imports) -> bool:
    """Tell whether it needs nvcc, and builds nothing that the code is sure to import."""
    tree = source_tree(folder, with_suffixes=True)
    modules = (use.module.partition(".")[0] for use in imports.uses)
    return tree.compiler == "nvcc" and not any(
        re.search(_building(name), tree.texts.get("setup.py", "")) for name in modules
    )


def _building(module: str) -> str:
    """Return a pattern for the place in a setup.py that names a module."""
    return rf"""(name *= *|Extension\(\s*)["']{module.replace("_", "[-_]")}["'.]"""


def _is_wanted_software(known: Software, is_the_list: bool, gathered: Gathered, imports: Imports) -> bool:
    framework = known.framework if isinstance(known, Companion) else known.name
    if framework not in imports.frameworks:
        return is_the_list and not imports.frameworks
    if isinstance(known, Companion):
        return imports.is_vital(known) or (is_the_list and (not known.optional or imports.mentions(known)))
    return is_the_list or not gathered.frameworks


def _add_its_folder(use: Use, gathered: Gathered, imports: Imports) -> bool:
    """Add the folder whose setup.py builds a module that the code imports."""
    name, layout = use.module.partition(".")[0], imports.layout
    builds_it = re.compile(_building(name).encode())
    setups = [path for path in layout.listing.paths if path.endswith(("/setup.py", "/pyproject.toml"))]
    setup = next((path for path in setups[:_MOST_SETUPS_READ] if builds_it.search(layout.source(path))), None)
    folder = (gathered.root / setup).parent if setup else None
    if folder and use.is_vital and folder not in gathered.folders:
        gathered.guesses.append(f"{gathered.shown(folder)} is built, as {use.file} imports {name}.")
        gathered.add_folder(ListedFolder(folder), folder, is_guess=True)
    return folder in gathered.folders


def _is_built_here(use: Use, gathered: Gathered) -> bool:
    return any(_holds(source_tree(path).name or path.name, use) for path in gathered.folders)


def _is_listed(use: Use, gathered: Gathered) -> bool:
    return any(_holds(entry.name, use) for entry in gathered.entries if entry.name)


def _holds(package: str, use: Use) -> bool:
    """Tell whether a package that the project names seems to be the one behind an import."""
    module, well_known = _bare(use.module.partition(".")[0]), packages_with(use.module)
    is_a_part = not well_known and module in map(_bare, package.split("-"))
    return package in well_known or module == _bare(package) or is_a_part


def _bare(name: str) -> str:
    return re.sub(r"^(python|py)|(python|py)$|[^a-z0-9]", "", name.rpartition("/")[2].lower()) or name
