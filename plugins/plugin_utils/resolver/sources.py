"""Learns, while wheels are resolved, how each package that has none is to be built."""

from __future__ import annotations

import contextlib
import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from packaging.requirements import Requirement
from packaging.version import InvalidVersion, Version

from ...module_utils.common.commands import StepFailed
from ..inputs.requirements import as_requirement
from ..model.catalog import Build, Catalog, Companion
from ..model.errors import Refusal
from ..model.stack import Extension, Recipe, Wheel
from ..model.versions import at_least, numbers
from ..solver.source_builds import strongest
from . import source_trees
from .source_needs import SourceTree
from .tools import ControllerTools

_USUAL_JOB_MEMORY = 3000  # MiB for one compiler process with a framework's headers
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
    needs_older_tools: bool = False

    @property
    def is_taken_at_its_word(self) -> bool:
        """Tell whether uv is given its requirements, and does not build it. uv has one set of tools for all builds."""
        return bool(self.use or (self.needs_older_tools and "PKG-INFO" in self.tree.texts))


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
        """Return the user's line for uv. Where its URL holds an extension, that is read, and named with its commit."""
        wanted = as_requirement(line)
        url = wanted.url if wanted else line
        if not self.framework or not url or url.partition("#")[0].endswith(".whl"):
            return line
        try:
            source = source_trees.from_url(url, self.tools, self.work)
            tree = source_trees.read_tree(source, source_trees.subdirectory_of(url))
        except StepFailed:
            return line  # uv will say why.
        egg = re.search(r"[#&]egg=([\w.-]+)", url)
        wanted = wanted or as_requirement(f"{tree.name or (egg[1] if egg else '')} @ {url}")
        if not wanted:
            if tree.use_of(self.framework):
                raise Refusal(f"{url} does not state its name where dlstack can read it. Write it as 'NAME @ URL'.")
            return line
        self._add(wanted.name, _valid(tree.version), tree)
        if not self.is_extension(wanted.name):
            return line
        wanted.url = source.pinned_url or url
        return str(wanted)

    def learn_from_failure(self, name: str, release: str, output: str) -> bool:
        """Read a package that uv could not build, and tell whether it turns out to be an extension."""
        url = release if "://" in release else None
        if not self.framework or (self.is_extension(name) and (url or self._packages[name].version == release)):
            return False
        try:
            self.read(name, "0" if url else release, url)
        except StepFailed:
            return False
        if re.search(rf"No module named '{self.framework}\b|{self.framework}<0", output):
            self._packages[name].use = "needed"
        return self.is_extension(name)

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
            if package and package.use:
                row = {**row, "build": True, "extension": self._extension(row["name"], package, rows, resolve)}
            elif package and (older := self._tools_of_its_time(package.tree)):
                row = {**row, "older_tools": older}
            if package and (compiler := self._compiler(row["name"], package)):
                row = {**row, "compiles": compiler}
            found.append(row)
        return found

    def read_those_built(self, rows: Sequence[Wheel]) -> None:
        """Read the source of each row that uv took without having to build it, or that built in isolation."""
        for row in rows:
            if row.get("build") and row["name"] not in self.recipe["pins"]:
                with contextlib.suppress(StepFailed):  # The host's installer may have a login that we lack.
                    self.read(row["name"], row["version"])

    def _add(self, name: str, version: str, tree: SourceTree) -> None:
        known = self.catalog.software_of(name)
        is_companion = isinstance(known, Companion) and known.framework == self.framework
        use = "needed" if is_companion else tree.use_of(self.framework) if self.framework else None
        self._packages[name] = _Package(tree, version, use)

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
            "against": str(self.framework),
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
            tools = resolve([*wanted, *limits, *self._tools_of_its_time(tree, _OLDEST_FOR_EXTENSIONS)])
        except Refusal:
            tools = resolve(wanted)
        return [row for row in tools if row["name"] not in own]

    def _tools_of_its_time(self, tree: SourceTree, oldest: str = "0") -> list[str]:
        python = self.recipe["python"]
        for release in sorted(self.catalog.setuptools.values(), key=lambda release: numbers(release.version)):
            runs = not release.last_python or at_least(release.last_python, python)
            if tree.date and tree.date < release.released and runs and at_least(release.version, oldest):
                has_the_command = at_least(release.version, _FIRST_WITH_BDIST_WHEEL)
                return [f"setuptools<{release.version}", *(() if has_the_command else [_LAST_WHEEL])]
        return []


def _name_in(line: str) -> str | None:
    wanted = as_requirement(line)
    return wanted.name if wanted else None


def _valid(version: str | None) -> str:
    """Return the version, or 0 for one that only running setup.py would give."""
    with contextlib.suppress(InvalidVersion):
        return str(Version(version or ""))
    return "0"
