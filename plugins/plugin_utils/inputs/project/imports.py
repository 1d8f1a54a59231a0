"""Tells from a project's code which packages it needs, and which releases it cannot have been written for."""

from __future__ import annotations

import re
import sys
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ....module_utils.projects.code import AT_ONCE, LATER, names_used, texts_in
from ....module_utils.projects.layout import Layout
from ...catalog.names import packages_with, programs, removals, was_standard
from ...model.catalog import Catalog, Software

_MOST_SEARCHED = 1500
_ASSERTED = re.compile(rb"""^assert (\w+)\.__version__ *== *["'](\d[\d.]*\d)["']""", re.MULTILINE)
_FIRST_WORD = re.compile(rb"^\s*(?:from|import) +(\w+)", re.MULTILINE)


class Use(NamedTuple):
    module: str
    file: str
    is_vital: bool  # the project's core imports it as it starts
    is_of_the_core: bool  # or does so later


class OldName(NamedTuple):
    keeps: str  # a requirement
    name: str
    file: str
    is_everywhere: bool  # it is imported, or such names are used in several places


class Imports:
    def __init__(self, layout: Layout, catalog: Catalog) -> None:
        self.layout, self.catalog = layout, catalog
        self._software = {known.module: known for known in catalog.software.values()}

    @cached_property
    def uses(self) -> list[Use]:
        """Return the modules of others that it cannot do without, the vital ones first."""
        found: dict[str, Use] = {}
        layout = self.layout
        for files, when, is_vital in (
            (layout.core, AT_ONCE, True),
            (layout.core, LATER, False),
            (layout.near, AT_ONCE, False),
        ):
            for file in files:
                for wanted, target in layout.imports_of(file):
                    if wanted.when == when and not target and not self._is_standard(wanted.module):
                        inner = (f"{wanted.module}.{name}" for name in wanted.names)
                        module = next((own for own in (wanted.module, *inner) if packages_with(own)), wanted.module)
                        key = "".join(packages_with(module)[:1]) or module.partition(".")[0]
                        found.setdefault(key, Use(module, file, is_vital, files is layout.core))
        return [use for use in found.values() if not self._is_its_own(use)]

    def software_of(self, use: Use) -> Software | None:
        """A module that a well-known package holds too, as onnxruntime is, stands for that one."""
        return None if packages_with(use.module) else self._software.get(use.module.partition(".")[0])

    def is_vital(self, known: Software) -> bool:
        return any(use.is_vital and self.software_of(use) is known for use in self.uses)

    def mentions(self, known: Software) -> bool:
        return any(self.software_of(use) is known for use in self.uses)

    @cached_property
    def frameworks(self) -> list[str]:
        """Return those that its core imports, the most used first, or else the one that most of its files do."""
        vital = (self.software_of(use) for use in self.uses if use.is_vital)
        names = {framework.name for known in vital if known and (framework := self.catalog.framework_of(known.name))}
        if len(names) == 1:
            return list(names)
        counts: Counter[str] = Counter()
        for file in self.layout.own[:_MOST_SEARCHED]:
            modules = {word.decode() for word in _FIRST_WORD.findall(self.layout.source(file))}
            counts.update(known.name for known in self.catalog.frameworks.values() if known.module in modules)
        return sorted(sorted(names), key=lambda name: -counts[name]) or [name for name, _ in counts.most_common(1)]

    def programs_run(self) -> Iterator[tuple[str, str]]:
        """Yield each of the catalog's programs that its core runs, with the file."""
        for program in programs():
            files = (file for file in self.layout.core if program.encode() in self.layout.source(file))
            for file in files:
                if any(text.startswith(f"{program} -") for text in texts_in(self.layout.code(file))):
                    yield program, file
                    break

    def versions_asserted(self) -> Iterator[tuple[str, str]]:
        """Yield a pin for each well-known package whose version its core insists on, with the file."""
        for file in self.layout.core:
            for module, version in _ASSERTED.findall(self.layout.source(file)):
                yield from ((f"{name}=={version.decode()}", file) for name in packages_with(module.decode())[:1])

    def old_names(self) -> Iterator[OldName]:
        used = [(name, file) for file in self.layout.core for name in sorted(names_used(self.layout.code(file)))]
        for removal in (removal for removal in removals() if removal.code):
            pattern = re.compile("|".join(removal.code))
            if found := [(name, file) for name, file in used if pattern.fullmatch(name)]:
                imported = {own.module for _, file in found for own in self.layout.code(file).imports}
                yield OldName(removal.keeps, *found[0], len(found) > 2 or any(map(pattern.fullmatch, imported)))

    def _is_its_own(self, use: Use) -> bool:
        """Tell whether it is a module that the project puts on the path itself."""
        is_known = packages_with(use.module) or self.software_of(use)
        folder = None if is_known else self.layout.elsewhere(use.module)
        return bool(folder) and (self.layout.code(use.file).extends_the_path or folder == use.file.rpartition("/")[0])

    def _is_standard(self, module: str) -> bool:
        first = module.partition(".")[0]
        return not first or first in sys.stdlib_module_names or was_standard(first)
