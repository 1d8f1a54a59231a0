"""Reads from a package's source what it requires and how it is built, without running any of it.

A setup.py that imports a framework cannot be run on the controller, which has none.
"""

from __future__ import annotations

import ast
import configparser
import contextlib
import email
import re
import tomllib
import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from packaging.utils import canonicalize_name

from ..inputs.requirements import as_requirement

DESCRIBING_FILE = re.compile(
    r"setup\.(py|cfg)|pyproject\.toml|PKG-INFO|requirements(/runtime)?\.txt|([^/]+/)?[^/]+\.egg-info/requires\.txt"
)
_C_FILES = {".c", ".cc", ".cpp", ".cxx", ".pyx"}


@dataclass(frozen=True)
class SourceTree:
    texts: Mapping[str, str]  # of the files that describe it, by their paths
    suffixes: frozenset[str]  # of all its files
    date: str | None

    @property
    def name(self) -> str | None:
        name = self._stated("name")
        return canonicalize_name(name) if name else None

    @property
    def version(self) -> str | None:
        return self._stated("version")

    @property
    def requires(self) -> list[str]:
        """Return its requirements: those that its makers' own build recorded, or else those that it spells out."""
        eggs = [text for path, text in self.texts.items() if path.endswith("requires.txt")]
        found = (
            self._pkg_info.get_all("Requires-Dist")
            or (list(_from_egg(eggs[0])) if eggs else None)
            or self._pyproject.get("project", {}).get("dependencies")
            or self._setup_cfg.get("options", "install_requires", fallback="").splitlines()
            or self._argument("install_requires")
            or self._from_requirements_file()
        )
        return _requirements(found)

    @property
    def build_requires(self) -> list[str]:
        return _requirements(
            [*self._pyproject.get("build-system", {}).get("requires", ()), *self._argument("setup_requires")]
        )

    def use_of(self, framework: str) -> Literal["needed", "optional"] | None:
        """Tell whether the build needs a framework, or imports it and does without it if it is missing."""
        declared = (as_requirement(line) for line in self.build_requires)
        if any(wanted and wanted.name == framework for wanted in declared):
            return "needed"
        if any(_imports(statement, framework) for statement in self._setup.body):
            return "needed"
        attempts = (node for node in ast.walk(self._setup) if isinstance(node, ast.Try))
        return "optional" if any(_imports(line, framework) for node in attempts for line in node.body) else None

    @property
    def compiler(self) -> Literal["gcc", "nvcc"] | None:
        script = self.texts.get("setup.py", "") + self.texts.get("pyproject.toml", "")
        if ".cu" in self.suffixes and re.search("CUDAExtension|nvcc|cmake", script, re.IGNORECASE):
            return "nvcc"
        builds = re.search("ext.modules|cffi_modules|meson|cmake", script, re.IGNORECASE)
        return "gcc" if builds and self.suffixes & _C_FILES else None

    def _stated(self, key: str) -> str | None:
        found = (
            self._pkg_info.get(key)
            or self._pyproject.get("project", {}).get(key)
            or next(iter(self._argument(key)), None)
            or self._setup_cfg.get("metadata", key, fallback=None)
        )
        return found if isinstance(found, str) and re.fullmatch(r"\w[\w.+!-]*", found) else None

    def _from_requirements_file(self) -> list[str]:
        script = self.texts.get("setup.py", "")
        named = [
            path for path in ("requirements/runtime.txt", "requirements.txt") if path in script and path in self.texts
        ]
        return self.texts[named[0]].splitlines() if named and "install_requires" in script else []

    def _argument(self, name: str) -> list[str]:
        """Return the texts that setup() is given under a keyword, where they are written out or one name away."""
        variables = {
            target.id: node.value
            for node in self._setup.body
            if isinstance(node, ast.Assign)
            for target in node.targets
            if isinstance(target, ast.Name)
        }
        for call in (node for node in ast.walk(self._setup) if isinstance(node, ast.Call)):
            for keyword in call.keywords if ast.unparse(call.func).rpartition(".")[2] == "setup" else ():
                if keyword.arg == name:
                    return list(_texts_in(keyword.value, variables))
        return []

    @cached_property
    def _setup(self) -> ast.Module:
        with contextlib.suppress(SyntaxError, ValueError, RecursionError), warnings.catch_warnings(action="ignore"):
            return ast.parse(self.texts.get("setup.py", ""))
        return ast.parse("")

    @cached_property
    def _pyproject(self) -> dict[str, Any]:
        with contextlib.suppress(tomllib.TOMLDecodeError):
            return tomllib.loads(self.texts.get("pyproject.toml", ""))
        return {}

    @cached_property
    def _setup_cfg(self) -> configparser.RawConfigParser:
        parser = configparser.RawConfigParser(strict=False)
        with contextlib.suppress(configparser.Error):
            parser.read_string(self.texts.get("setup.cfg", ""))
        return parser

    @cached_property
    def _pkg_info(self) -> email.message.Message:
        return email.message_from_string(self.texts.get("PKG-INFO", ""))


def _imports(statement: ast.stmt, module: str) -> bool:
    if isinstance(statement, ast.Import):
        return any(alias.name.partition(".")[0] == module for alias in statement.names)
    return isinstance(statement, ast.ImportFrom) and (statement.module or "").partition(".")[0] == module


def _texts_in(node: ast.expr, variables: Mapping[str, ast.expr]) -> Iterator[str]:
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif isinstance(node, ast.Name) and node.id in variables:
        yield from _texts_in(variables[node.id], {name: value for name, value in variables.items() if name != node.id})
    elif isinstance(node, ast.List | ast.Tuple):
        for item in node.elts:
            yield from _texts_in(item, variables)
    elif isinstance(node, ast.BinOp) and isinstance(node.left, ast.List | ast.Name):
        yield from _texts_in(node.left, variables)
        yield from _texts_in(node.right, variables)


def _from_egg(text: str) -> Iterator[str]:
    """Yield the lines of an egg's requires.txt, whose sections are [EXTRA:MARKER], with their markers."""
    conditions: list[str] = []
    for line in filter(None, map(str.strip, text.splitlines())):
        if line.startswith("["):
            extra, _, marker = line.strip("[]").partition(":")
            conditions = list(filter(None, [marker and f"({marker})", extra and f'extra == "{extra}"']))
        else:
            yield f"{line} ; {' and '.join(conditions)}" if conditions else line


def _requirements(lines: Iterable[object]) -> list[str]:
    wanted = (as_requirement(re.split(r"(^|\s)#", str(line))[0].strip()) for line in lines)
    return [str(requirement) for requirement in wanted if requirement]
