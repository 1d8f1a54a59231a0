"""Learns, while wheels are resolved, how each package that has none is to be built."""

from __future__ import annotations

import contextlib
import json
import re
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from packaging.requirements import Requirement
from packaging.version import InvalidVersion, Version

from ...module_utils.common.commands import StepFailed
from ..catalog.dates import released
from ..inputs.requirements import as_requirement, likely_name
from ..inputs.source_needs import SourceTree
from ..model.catalog import Build, Catalog, Companion
from ..model.errors import Refusal
from ..model.project import Folder
from ..model.stack import Extension, Recipe, Wheel
from ..model.versions import at_least, numbers
from ..solver.source_builds import strongest
from . import source_trees
from .tools import ControllerTools

_USUAL_JOB_MEMORY = 3000  # MiB for one compiler process with a framework's headers
_AT_ONCE = 4
_ALWAYS_NEEDED = ("setuptools", "wheel", "ninja", "packaging")
# pip 21.3, the last for Python 3.6, cannot drive an older one without isolation.
_OLDEST_FOR_EXTENSIONS = "65"
# The command bdist_wheel moved from wheel 0.46 into setuptools 70.1.
_FIRST_WITH_BDIST_WHEEL, _LAST_WHEEL = "78", "wheel<0.46"


@dataclass
class _Package:
    tree: SourceTree
    version: str
    use: str | None  # of the stack's framework: "needed", "optional", or None for an ordinary package
    needs_the_stack: bool = False  # its build imports NumPy or the like, or it is editable
    needs_older_tools: bool = False

    @property
    def is_taken_at_its_word(self) -> bool:
        """Tell whether uv is given its requirements, and does not build it. uv has one set of tools for all builds."""
        return bool(self.use or self.needs_the_stack or (self.needs_older_tools and "PKG-INFO" in self.tree.texts))


class Sources:
    def __init__(
        self, recipe: Recipe, index_options: Sequence[str], tools: ControllerTools, catalog: Catalog, work: Path
    ) -> None:
        self.recipe, self.index_options, self.tools, self.catalog, self.work = (
            recipe,
            index_options,
            tools,
            catalog,
            work,
        )
        frameworks = catalog.frameworks.values()
        self.framework = next(
            (each.name for each in frameworks if each.has_extensions and each.name in recipe["pins"]), None
        )
        self._packages: dict[str, _Package] = {}
        self._editable: set[str] = set()
        self._named: dict[str, str] = {}

    def is_extension(self, name: str) -> bool:
        """Tell whether a package is known to be built against the stack's framework."""
        return name in self._packages and bool(self._packages[name].use)

    def read(self, name: str, version: str, url: str | None = None) -> None:
        """Fetch and read a package's source, or raise StepFailed."""
        if name in self._packages and (url or self._packages[name].version == version):
            return
        if url:
            source = source_trees.from_url(url, self.tools, self.work)
        else:
            python = self.recipe["python"]
            source = source_trees.from_index(name, version, python, self.index_options, self.tools, self.work)
        self._add(name, version, source_trees.read_tree(source, source_trees.subdirectory_of(url or "")))

    def named(self, line: str) -> str:
        """Return the user's line for uv. What is built inside the stack is read, and named with its commit."""
        if line not in self._named:
            self._named[line] = self._read_and_named(line)
        return self._named[line]

    def _read_and_named(self, line: str) -> str:
        address, _, marker = line.partition(" ; ")
        wanted = as_requirement(line)
        url = wanted.url if wanted else address
        if not url or url.partition("#")[0].endswith(".whl"):
            return line
        try:
            source = source_trees.from_url(url, self.tools, self.work)
            tree = source_trees.read_tree(source, source_trees.subdirectory_of(url))
        except StepFailed:
            return line  # uv will say why.
        is_editable = line in self.recipe.get("editable", ())
        is_named = tree.name or is_editable or tree.undeclared or re.search("[#&]egg=", url)
        name = (tree.name or likely_name(url)) if is_named else ""
        wanted = wanted or as_requirement(f"{name} @ {url}" + (f" ; {marker}" if marker else ""))
        if not wanted:
            if self.framework and tree.use_of(self.framework):
                raise Refusal(f"{url} does not state its name where dlstack can read it. Write it as 'NAME @ URL'.")
            return line
        self._editable |= {wanted.name} if is_editable else set()
        self._add(wanted.name, _valid(tree.version), tree)
        if not self._is_built_in_the_stack(wanted.name):
            return line
        wanted.url = source.pinned_url or url
        return str(wanted)

    def learn_from_failure(self, name: str, release: str, output: str) -> bool:
        """Read a package that uv could not build, and tell whether it turns out to need the stack."""
        url = release if "://" in release else None
        if self._is_built_in_the_stack(name) and (url or self._packages[name].version == release):
            return False
        try:
            self.read(name, "0" if url else release, url)
        except StepFailed:
            return False
        package = self._packages[name]
        if self.framework and re.search(rf"No module named '{self.framework}\b|{self.framework}<0", output):
            package.use = "needed"
        if package.tree.undeclared and re.search(
            "(?i)(No module named|need|install|require).{0,30}(numpy|cython|pybind11)", output
        ):
            package.needs_the_stack = True
        return self._is_built_in_the_stack(name)

    def _is_built_in_the_stack(self, name: str) -> bool:
        return self.is_extension(name) or (name in self._packages and self._packages[name].needs_the_stack)

    def older_tools_to_try(self, name: str, release: str) -> list[str]:
        """Return the build tools of an ordinary package's time, unless it has been given them already."""
        url = release if "://" in release else None
        try:
            self.read(name, "0" if url else release, url)
        except StepFailed:
            return []
        package = self._packages[name]
        return [] if package.needs_older_tools else self._tools_of_its_time(package.tree)

    def note_older_tools_help(self, name: str) -> None:
        self._packages[name].needs_older_tools = True

    @property
    def build_constraints(self) -> list[str]:
        """Keep uv from building anything against a framework of its own choice, which it would first download.

        A checkout that needs older tools has no record of its requirements, so all builds get those.
        """
        lines = [f"{self.framework}<0"] if self.framework else []
        for package in self._packages.values():
            if package.needs_older_tools and not package.is_taken_at_its_word:
                lines += self._tools_of_its_time(package.tree)
        return lines

    def uv_settings(self) -> Iterator[str]:
        """Yield the lines of a uv.toml with what was learnt. JSON's texts and lists are TOML's too."""
        for name, package in self._packages.items():
            if package.is_taken_at_its_word:
                requires = package.tree.requires
                extras = sorted({extra for line in requires for extra in re.findall(r'extra == "([^"]+)"', line)})
                fields = {"name": name, "version": package.version, "requires-dist": requires, "provides-extra": extras}
                yield "[[dependency-metadata]]"
                yield from (f"{key} = {json.dumps(value)}" for key, value in fields.items())

    def described(self, rows: Sequence[Wheel], resolve: Callable[[list[str]], list[Wheel]]) -> list[Wheel]:
        """Return the rows, with how each that has no wheel is built. `resolve` gives the wheels for some lines."""
        found: list[Wheel] = []
        for row in rows:
            is_built = row.get("build") or not row.get("url", ".whl").endswith(".whl")
            package = self._packages.get(row["name"]) if is_built else None
            if package and (package.use or package.needs_the_stack):
                row = {**row, "build": True, "extension": self._extension(row["name"], package, rows, resolve)}
                if row["name"] in self._editable:
                    row["editable"] = True
            elif package and (older := self._tools_of_its_time(package.tree)):
                row = {**row, "older_tools": older}
            if package and (compiler := self._compiler(row["name"], package)):
                row = {**row, "compiles": compiler}
            found.append(row)
        return [*found, *(self._row_of(folder, rows, resolve) for folder in self.recipe.get("folders", ()))]

    def _row_of(self, folder: Folder, rows: Sequence[Wheel], resolve: Callable[[list[str]], list[Wheel]]) -> Wheel:
        requires = f"[build-system]\nrequires = {json.dumps(folder['build_requires'])}"
        tree = SourceTree({"pyproject.toml": requires}, frozenset(), self.recipe.get("as_of"))
        package = _Package(tree, folder["version"], "optional" if folder["against"] == (self.framework or "") else None)
        row: Wheel = {"name": folder["name"], "version": folder["version"], "sha256": [], "path": folder["path"]}
        row |= {
            "build": True,
            "editable": folder["editable"],
            "extension": self._extension(folder["name"], package, rows, resolve),
        }
        compiler = strongest({folder["compiles"]}, has_cuda=bool(self.recipe["cuda"] and package.use))
        return {**row, "compiles": compiler} if compiler else row

    def read_those_built(self, rows: Sequence[Wheel]) -> None:
        """Read the source of each row that uv took without having to build it, or that built in isolation."""

        def read(row: Wheel) -> None:
            with contextlib.suppress(StepFailed):  # The host's installer may have a login that we lack.
                self.read(row["name"], row["version"])

        with ThreadPoolExecutor(_AT_ONCE) as pool:
            list(pool.map(read, [row for row in rows if row.get("build") and row["name"] not in self.recipe["pins"]]))

    def _add(self, name: str, version: str, tree: SourceTree) -> None:
        known = self.catalog.software_of(name)
        is_companion = isinstance(known, Companion) and known.framework == self.framework
        use = "needed" if is_companion else tree.use_of(self.framework) if self.framework else None
        # In isolation it would be compiled against today's NumPy, which one of the project's time cannot load.
        needs_numpy = "numpy" in map(_name_in, tree.build_requires) and tree.compiler and "as_of" in self.recipe
        is_of_a_project = "leeway" in self.recipe or (
            name not in self.recipe["pins"] and not tree.texts.get("PKG-INFO")
        )
        needs_the_stack = name in self._editable or needs_numpy or (tree.undeclared and is_of_a_project)
        self._packages[name] = _Package(tree, version, use, bool(needs_the_stack))

    def _listed_build(self, name: str, version: str) -> Build | None:
        builds = self.catalog.builds.get(name, ())
        return next((build for build in builds if build.source == "source" and build.version == version), None)

    def _compiler(self, name: str, package: _Package) -> str | None:
        if name in self.recipe.get("sdists", ()):
            return None  # Their compiled parts are optional.
        listed = self._listed_build(name, package.version)
        compiler = listed.compiles if listed else package.tree.compiler
        return strongest({compiler}, has_cuda=bool(self.recipe["cuda"] and package.use))

    def _extension(
        self, name: str, package: _Package, rows: Sequence[Wheel], resolve: Callable[[list[str]], list[Wheel]]
    ) -> Extension:
        known = self.catalog.companions.get(name)
        environment = dict(known.build_environment) if known else {}
        if known and self.recipe["cuda"]:
            environment |= known.cuda_build_environment
        return {
            "against": self.framework if package.use else None,
            "tools": self._build_tools(package.tree, rows, resolve),
            "environment": environment,
            "job_memory": int(known.job_memory) if known and known.job_memory else _USUAL_JOB_MEMORY,
            "gpu_code_is_optional": package.use == "optional",
        }

    def _build_tools(
        self, tree: SourceTree, rows: Sequence[Wheel], resolve: Callable[[list[str]], list[Wheel]]
    ) -> list[Wheel]:
        """Resolve what a build needs. The stack's own packages serve, but for setuptools and wheel."""
        own = {row["name"] for row in rows} - {"setuptools", "wheel"} | set(self.recipe["pins"])
        # A framework's own limit holds for its builds too.
        limits = [line for line in self.recipe["wheels"] if Requirement(line).name == "setuptools"]
        wanted = [line for line in (*_ALWAYS_NEEDED, *tree.build_requires) if _name_in(line) not in own]
        try:
            tools = resolve(
                [
                    *wanted,
                    *limits,
                    *(
                        line
                        for line in self._tools_of_its_time(tree, _OLDEST_FOR_EXTENSIONS)
                        if _name_in(line) not in own
                    ),
                ]
            )
        except Refusal:
            tools = resolve(wanted)
        return [row for row in tools if row["name"] not in own]

    def _tools_of_its_time(self, tree: SourceTree, oldest: str = "0") -> list[str]:
        python = self.recipe["python"]
        is_before_cython_3 = tree.date and tree.date < str(released("cython", "3")) and not at_least(python, "3.13")
        cython = ["cython<3"] if is_before_cython_3 and "cython" in map(_name_in, tree.build_requires) else []
        for release in sorted(self.catalog.setuptools.values(), key=lambda release: numbers(release.version)):
            runs = not release.last_python or at_least(release.last_python, python)
            if tree.date and tree.date < release.released and runs and at_least(release.version, oldest):
                has_the_command = at_least(release.version, _FIRST_WITH_BDIST_WHEEL)
                return [f"setuptools<{release.version}", *(() if has_the_command else [_LAST_WHEEL]), *cython]
        return cython


def _name_in(line: str) -> str | None:
    wanted = as_requirement(line)
    return wanted.name if wanted else None


def _valid(version: str | None) -> str:
    """Return the version, or 0 for one that only running setup.py would give."""
    with contextlib.suppress(InvalidVersion):
        return str(Version(version or ""))
    return "0"
