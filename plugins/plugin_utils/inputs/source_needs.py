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

from .requirements import as_requirement

DESCRIBING_FILE = re.compile(
    r"setup\.(py|cfg)|pyproject\.toml|PKG-INFO|requirements(/runtime)?\.txt|([^/]+/)?[^/]+\.egg-info/requires\.txt"
)
_C_FILES = {".c", ".cc", ".cpp", ".cxx", ".pyx"}
_OFTEN_UNDECLARED = {"numpy": "numpy", "Cython": "cython", "pybind11": "pybind11"}  # by module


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
            or _requirements(self._setup_cfg.get("options", "install_requires", fallback="").splitlines())
            or self._argument("install_requires")
            or [line for path in self.requirement_files for line in self.texts.get(path, "").splitlines()]
        )
        return _requirements(found)

    @property
    def requirement_files(self) -> list[str]:
        """Return the files from which it reads its requirements."""
        dynamic = self._pyproject.get("tool", {}).get("setuptools", {}).get("dynamic", {})
        in_pyproject = dynamic.get("dependencies", {}).get("file", [])
        in_cfg = self._setup_cfg.get("options", "install_requires", fallback="")
        if in_pyproject or in_cfg.strip().startswith("file:"):
            return [in_pyproject] if isinstance(in_pyproject, str) else in_pyproject or re.findall(r"\S+\.\w+", in_cfg)
        value = self._keyword("install_requires")
        if value is None or self._argument("install_requires"):
            return []
        named = _files_named_in(self._variables.get(value.id, value) if isinstance(value, ast.Name) else value)
        return (named or [path for path in _files_named_in(self._setup) if "requirements" in path])[:1]

    def extra(self, name: str) -> list[str]:
        """Return the requirements of one of its extras, where they are spelt out."""
        table = self._keyword("extras_require")
        table = self._variables.get(table.id) if isinstance(table, ast.Name) else table
        rows = zip(table.keys, table.values, strict=True) if isinstance(table, ast.Dict) else ()
        in_setup = (value for key, value in rows if isinstance(key, ast.Constant) and key.value == name)
        return _requirements(
            self._pyproject.get("project", {}).get("optional-dependencies", {}).get(name)
            or self._setup_cfg.get("options.extras_require", name, fallback="").splitlines()
            or [text for value in in_setup for text in _texts_in(value, self._variables)]
        )

    @property
    def requires_python(self) -> str:
        found = (
            self._pyproject.get("project", {}).get("requires-python")
            or next(iter(self._argument("python_requires")), None)
            or self._setup_cfg.get("options", "python_requires", fallback="")
        )
        return str(found)

    @property
    def undeclared(self) -> list[str]:
        """Return the packages that its setup.py imports, and that a build in isolation would lack."""
        declared = {wanted.name for wanted in map(as_requirement, self._declared_for_builds) if wanted}
        nodes = [node for node in ast.walk(self._setup) if isinstance(node, ast.stmt)]
        found = [name for module, name in _OFTEN_UNDECLARED.items() if any(_imports(node, module) for node in nodes)]
        return [name for name in found if name not in declared]

    @property
    def _declared_for_builds(self) -> list[str]:
        return _requirements(self._pyproject.get("build-system", {}).get("requires", ()))

    @property
    def build_requires(self) -> list[str]:
        return [*self._declared_for_builds, *_requirements(self._argument("setup_requires")), *self.undeclared]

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
            or self._pyproject.get("tool", {}).get("poetry", {}).get(key)
            or next(iter(self._argument(key)), None)
            or self._setup_cfg.get("metadata", key, fallback=None)
        )
        return found if isinstance(found, str) and re.fullmatch(r"\w[\w.+!-]*", found) else None

    def _argument(self, name: str) -> list[str]:
        """Return the texts that setup() is given under a keyword, where they are written out or one name away."""
        value = self._keyword(name)
        found = list(_texts_in(value, self._variables)) if value else []
        if found and isinstance(value, ast.Name):
            found += [text for added in _added_to(value.id, self._setup.body) for text in _texts_in(added, {})]
        return found

    def _keyword(self, name: str) -> ast.expr | None:
        for call in (node for node in ast.walk(self._setup) if isinstance(node, ast.Call)):
            for keyword in call.keywords if ast.unparse(call.func).rpartition(".")[2] in ("setup", "dict") else ():
                if keyword.arg == name:
                    return keyword.value
        return None

    @cached_property
    def _variables(self) -> dict[str, ast.expr]:
        """Return the first value that each name is given, the outermost first."""
        assignments = [node for node in ast.walk(self._setup) if isinstance(node, ast.Assign)]
        return {
            target.id: node.value
            for node in assignments[::-1]
            for target in node.targets
            if isinstance(target, ast.Name)
        }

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


def _added_to(name: str, statements: list[ast.stmt]) -> Iterator[ast.expr]:
    """Yield what is appended to a list, unless that depends on the system or on a setting."""
    for node in statements:
        if isinstance(node, ast.If) and re.fullmatch(r"\w+ is None", ast.unparse(node.test)):
            yield from _added_to(name, node.body)  # It could not import the package, as in any new environment.
        elif isinstance(node, ast.AugAssign) and ast.unparse(node.target) == name:
            yield node.value
        elif isinstance(node, ast.Expr) and isinstance(call := node.value, ast.Call):
            yield from call.args if ast.unparse(call.func) in (f"{name}.append", f"{name}.extend") else ()


def _files_named_in(node: ast.AST) -> list[str]:
    texts = (own.value for own in ast.walk(node) if isinstance(own, ast.Constant) and isinstance(own.value, str))
    return [text.removeprefix("./") for text in texts if re.fullmatch(r"[\w./-]+\.(txt|in)", text)]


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
