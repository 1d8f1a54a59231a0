"""Chooses the import statements that prove a project. None of them runs a script, or a module that does work."""

from __future__ import annotations

from typing import Iterator, NamedTuple

from .code import AT_ONCE, Import
from .layout import Layout

_MOST_FAR = 300


class Trial(NamedTuple):
    statement: str
    file: str  # the project's file that it stands for
    path: list[str]  # the project's folders that go on Python's path
    weight: str  # core, near or far, as in Layout


def trials_of(layout: Layout) -> list[Trial]:
    chooser, found = _Chooser(layout), {}
    # Where no script or __init__.py leads into the library, all of its top counts.
    has_no_way_in = all(file.endswith("__init__.py") for file in layout.core)
    for weight, files in (
        ("core", layout.core),
        ("core" if has_no_way_in else "near", layout.near),
        ("far", layout.far[:_MOST_FAR]),
    ):
        for file in files:
            path = chooser.path_for(file)
            for statement in chooser.statements(file):
                if statement not in found:
                    found[statement] = Trial(statement, file, path, weight)
    return list(found.values())


class _Chooser:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.imported = {
            file
            for importer in (*layout.core, *layout.near, *layout.far[:_MOST_FAR])
            for _, target in layout.imports_of(importer)
            for file in (target.files if target else ())
        }
        self._is_safe: dict[str, bool] = {}

    def statements(self, file: str) -> Iterator[str]:
        """Yield the import of a library module, or else a test of its syntax, and its own imports that are safe."""
        code, name = self.layout.code(file), self.layout.name_of(file)[1]
        is_library = file in self.imported or name.endswith(".__init__") or (code.only_defines and not code.has_main)
        is_importable = all(part.isidentifier() for part in name.split(".")) and "__main__" not in name
        # What the project imports by its bare name would be a second module under its dotted one.
        is_dotted = "." not in name or self.path_for(file) == [self.layout.name_of(file)[0]]
        if is_library and is_importable and is_dotted and self._are_safe(self._with_its_packages(file)):
            yield f"import {name[: -len('.__init__')] if name.endswith('.__init__') else name}"
            return
        yield f"compile(open({file!a}, 'rb').read(), {file!a}, 'exec')"
        for wanted, target in self.layout.imports_of(file):
            if (
                wanted.when == AT_ONCE
                and wanted.module != "__future__"
                and (not target or self._are_safe(target.files))
            ):
                yield from _statement(wanted, name)

    def path_for(self, file: str) -> list[str]:
        layout = self.layout
        bases = {layout.name_of(file)[0]: None}
        for importer in layout.reached_from([file]):
            for wanted, target in (pair for pair in layout.imports_of(importer) if pair[0].when == AT_ONCE):
                if target:
                    bases[target.base] = None
                elif layout.code(importer).extends_the_path and (folder := layout.elsewhere(wanted.module)):
                    bases[folder] = None
        return list(bases)

    def _with_its_packages(self, file: str) -> list[str]:
        own = Import(self.layout.name_of(file)[1].rpartition(".")[0], (), 0, AT_ONCE)
        packages = self.layout.target_of(own, file) if own.module else None
        return [*(packages.files if packages else ()), file]

    def _are_safe(self, files: list[str]) -> bool:
        return all(map(self._safe, files))

    def _safe(self, file: str) -> bool:
        """Tell whether nothing that importing the file may run does work, under a try or an if either."""
        if file not in self._is_safe:
            reached = self.layout.reached_from([file], guarded_too=True)
            self._is_safe[file] = not any(self.layout.code(other).does_work for other in reached)
        return self._is_safe[file]


def _statement(wanted: Import, importer: str) -> Iterator[str]:
    module = (
        ".".join(filter(None, [*importer.split(".")[: -wanted.level], wanted.module]))
        if wanted.level
        else wanted.module
    )
    if module:
        yield f"from {module} import {', '.join(wanted.names)}" if wanted.names else f"import {module}"
