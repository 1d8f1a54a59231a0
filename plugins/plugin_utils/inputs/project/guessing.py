"""Fills the gaps in a project's lists from its instructions and its imports, and notes each guess."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path

from ...catalog.names import framework_under, is_listed, packages_with
from ...model.catalog import Framework
from ...model.errors import BadInput
from ..requirement_lines import ListedFolder, folder_line
from .entries import ProjectEntry
from .formats import read_project_file
from .gathering import Gathered, first_few
from .imports import Imports, Use
from .package_files import source_tree


class Guesser:
    def __init__(self, gathered: Gathered, imports: Imports) -> None:
        self.gathered, self.imports, self.catalog = gathered, imports, gathered.catalog

    def add_instructions(self, path: Path) -> None:
        """Add what a Dockerfile or a README installs. Beside a list, that is only what the code imports."""
        try:
            file = read_project_file(path, self.gathered.root, self.catalog)
        except BadInput as error:
            self.gathered.guesses.append(f"Passed over: {error}")
            return
        is_the_list = not any(entry.name not in ("", "python") and entry.usable for entry in self.gathered.entries)
        taken = [entry for entry in file.entries if self._is_wanted(entry, is_the_list)]
        if any(self._is_framework(entry.name) for entry in taken):
            taken += [entry for entry in file.entries if is_listed("toolkits", entry.name) or not entry.line]
        names = (self.gathered.shown(entry.folder.path) if entry.folder else entry.name for entry in taken)
        if new := list(filter(None, names)):
            self.gathered.guesses.append(f"From the install lines of {self.gathered.shown(path)}: {first_few(new)}.")
        if (self.gathered.take_settings(file) or taken) and self.gathered.shown(path) not in self.gathered.files:
            self.gathered.add([replace(entry, is_guess=entry.is_guess or not is_the_list) for entry in taken], path)

    def add_imports(self) -> None:
        """Add the well-known packages that the code imports, and the folders that build what it imports."""
        added, unknown = [], []
        for name in self.imports.frameworks:
            if not self._has_framework(name) and (not self._has_framework() or self._is_vital(name)):
                line = f"{name}[cpu]" if self._has_framework() and is_listed("secondary", name) else name
                added.append(ProjectEntry(line, is_guess=self._has_framework()))
                self.gathered.entries.append(added[-1])
        for use in self.imports.uses:
            known, packages = self.imports.software_of(use), packages_with(use.module)
            if known:
                framework = self.catalog.framework_of(known.name)
                is_needed = use.is_vital and framework and self._has_framework(framework.name)
                packages = [known.name] if is_needed and getattr(known, "optional", False) else []
            if packages and not any(map(self.gathered.has, packages)) and not self._is_built_here(use):
                added.append(ProjectEntry(packages[0], is_guess=True))
                self.gathered.entries.append(added[-1])
            elif not (known or packages or self._is_listed(use) or self._add_its_folder(use)):
                unknown.append(f"{use.module.partition('.')[0]} ({use.file})")
        if added:
            self.gathered.guesses.append(f"From the imports in its code: {first_few([entry.line for entry in added])}.")
        if unknown:
            self.gathered.guesses.append(
                f"Its code also imports {first_few(unknown)}. Such a name may be a stranger's on PyPI, so nothing is "
                "installed for it unless another package brings it. To add a package: --with NAME."
            )
        self._add_framework_underneath()
        for program, file in self.imports.programs_run():
            if not self.gathered.has(program):
                self.gathered.entries.append(ProjectEntry(program, usable=False, native=program, is_guess=True))
                self.gathered.guesses.append(f"{program} comes from conda-forge, as {file} runs it.")

    def _add_framework_underneath(self) -> None:
        found = ((framework_under(entry.name), entry.name) for entry in self.gathered.entries)
        framework, package = next((pair for pair in found if pair[0]), (None, ""))
        if framework and not self._has_framework():
            self.gathered.entries.append(ProjectEntry(framework))
            self.gathered.guesses.append(f"{framework} is added, as {package} needs it.")

    def _is_wanted(self, entry: ProjectEntry, is_the_list: bool) -> bool:
        if entry.folder:
            return entry.folder.path not in self.gathered.folders and entry.folder.path != self.gathered.root
        own_names = {
            _bare(name) for name in (self.gathered.name or "", self.gathered.root.name, *self.imports.layout.packages)
        }
        if (
            not entry.name
            or self.gathered.has(entry.name)
            or _bare(entry.name) in own_names
            or is_listed("brought", entry.name)
        ):
            return is_the_list and not entry.name and entry.line.startswith("--") and not entry.is_guess
        known = self.catalog.software_of(entry.name)
        if known and (framework := self.catalog.framework_of(known.name)):
            is_used = framework.name in self.imports.frameworks or (is_the_list and not self.imports.frameworks)
            if isinstance(known, Framework):
                return is_used and (is_the_list or not self._has_framework())
            return is_used and (
                is_the_list or any(self.imports.software_of(use) is known and use.is_vital for use in self.imports.uses)
            )
        is_imported = any(_holds(entry.name, use) for use in self.imports.uses)
        is_all_taken = is_the_list and not (entry.is_guess and "://" in entry.line)
        return bool(entry.native) or (entry.usable and (is_imported or is_all_taken))

    def _add_its_folder(self, use: Use) -> bool:
        """Add the folder whose setup.py builds a module that the code imports."""
        name = use.module.partition(".")[0]
        setups = [path for path in self.imports.layout.listing.paths if path.endswith(("/setup.py", "/pyproject.toml"))]
        for path in setups[:100]:
            folder = (self.gathered.root / path).parent
            if re.search(
                rf"""name *= *["']{name.replace("_", "[-_]")}["'.]""".encode(), self.imports.layout.source(path)
            ):
                if folder not in self.gathered.folders:
                    self.gathered.guesses.append(
                        f"{self.gathered.shown(folder)} is built, as {use.file} imports {name}."
                    )
                    self.gathered.add(
                        [ProjectEntry(folder_line(ListedFolder(folder)), is_guess=True)], self.gathered.root / path
                    )
                return True
        return False

    def _is_built_here(self, use: Use) -> bool:
        return any(_holds(source_tree(path).name or path.name, use) for path in self.gathered.folders)

    def _is_listed(self, use: Use) -> bool:
        return any(_holds(entry.name, use) for entry in self.gathered.entries if entry.name) or self._is_built_here(use)

    def _is_vital(self, name: str) -> bool:
        comes_with = self.catalog.frameworks[name].comes_with
        return not (comes_with and self._has_framework(comes_with)) and any(
            use.is_vital and self.imports.software_of(use) is self.catalog.frameworks[name] for use in self.imports.uses
        )

    def _has_framework(self, name: str | None = None) -> bool:
        software = (
            self.catalog.software_of(entry.name) for entry in self.gathered.entries if entry.name and entry.usable
        )
        found = {
            self.catalog.framework_of(known.name)
            for known in software
            if known and not getattr(known, "usable_alone", False)
        }
        return any(framework and name in (None, framework.name) for framework in found)

    def _is_framework(self, name: str) -> bool:
        return isinstance(self.catalog.software_of(name), Framework)


def _holds(package: str, use: Use) -> bool:
    """Tell whether a package that the project names seems to be the one behind an import."""
    module = _bare(use.module.partition(".")[0])
    is_alike = module in (_bare(package), *map(_bare, package.split("-")))
    return package in packages_with(use.module) or (
        is_alike and (not packages_with(use.module) or module == _bare(package))
    )


def _bare(name: str) -> str:
    return re.sub(r"^(python|py)|(python|py)$|[^a-z0-9]", "", name.rpartition("/")[2].lower()) or name
