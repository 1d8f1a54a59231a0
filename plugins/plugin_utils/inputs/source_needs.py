"""Reads from a package's source what it requires and how it is built, without running any of it.

A setup.py that imports a framework cannot be run on the controller, which has none.
"""

from __future__ import annotations

import configparser
import contextlib
import email
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from packaging.utils import canonicalize_name

from .requirements import as_requirement
from .setup_script import SetupScript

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
            or _requirements(self._cfg_option("install_requires").splitlines())
            or self._setup.argument("install_requires")
            or [line for path in self.requirement_files for line in self.texts.get(path, "").splitlines()]
        )
        return _requirements(found)

    @property
    def requirement_files(self) -> list[str]:
        """Return the files from which it reads its requirements."""
        dynamic = self._pyproject.get("tool", {}).get("setuptools", {}).get("dynamic", {})
        in_pyproject = dynamic.get("dependencies", {}).get("file", [])
        in_cfg = self._cfg_option("install_requires")
        if in_pyproject or in_cfg.strip().startswith("file:"):
            return [in_pyproject] if isinstance(in_pyproject, str) else in_pyproject or re.findall(r"\S+\.\w+", in_cfg)
        return self._setup.files_read_for("install_requires")

    def extra(self, name: str) -> list[str]:
        """Return the requirements of one of its extras, where they are spelt out."""
        return _requirements(
            self._pyproject.get("project", {}).get("optional-dependencies", {}).get(name)
            or self._setup_cfg.get("options.extras_require", name, fallback="").splitlines()
            or self._setup.entry("extras_require", name)
        )

    @property
    def requires_python(self) -> str:
        found = (
            self._pyproject.get("project", {}).get("requires-python")
            or next(iter(self._setup.argument("python_requires")), None)
            or self._cfg_option("python_requires").partition(";")[0].strip().strip("\"'")
        )
        return str(found)

    @property
    def undeclared(self) -> list[str]:
        """Return the packages that its setup.py imports, and that a build in isolation would lack."""
        declared = {wanted.name for wanted in map(as_requirement, self._declared_for_builds) if wanted}
        return [
            name for module, name in _OFTEN_UNDECLARED.items() if self._setup.imports(module) and name not in declared
        ]

    @property
    def _declared_for_builds(self) -> list[str]:
        return _requirements(self._pyproject.get("build-system", {}).get("requires", ()))

    @property
    def build_requires(self) -> list[str]:
        return [*self._declared_for_builds, *_requirements(self._setup.argument("setup_requires")), *self.undeclared]

    def use_of(self, framework: str) -> Literal["needed", "optional"] | None:
        """Tell whether the build needs a framework, or imports it and does without it if it is missing."""
        declared = (as_requirement(line) for line in self.build_requires)
        if any(wanted and wanted.name == framework for wanted in declared):
            return "needed"
        return self._setup.need_of(framework)

    @property
    def doubts(self) -> list[str]:
        """Return what could not be read."""
        found = ["setup.py is not valid Python 3"] if self._setup.is_broken else []
        if self._setup.has("install_requires") and not (
            self.requires or self.requirement_files or self._setup.is_empty("install_requires")
        ):
            found.append("setup.py computes its requirements, so they are known only once it is built")
        stated = [*self._setup.argument("install_requires"), *self._cfg_option("install_requires").splitlines()]
        unread = [
            line
            for line in stated
            if line.strip() and not line.strip().startswith(("#", "file:")) and not _requirements([line])
        ]
        return [*found, *(f"{line.strip()!r} is not a requirement" for line in unread)]

    @property
    def compiler(self) -> Literal["gcc", "nvcc"] | None:
        if self._setup.compiles_only_on_request:
            return None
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
            or next(iter(self._setup.argument(key)), None)
            or self._setup_cfg.get("metadata", key, fallback=None)
        )
        return found if isinstance(found, str) and re.fullmatch(r"\w[\w.+!-]*", found) else None

    def _cfg_option(self, name: str) -> str:
        return self._setup_cfg.get("options", name, fallback="")

    @cached_property
    def _setup(self) -> SetupScript:
        return SetupScript(self.texts.get("setup.py", ""))

    @cached_property
    def _pyproject(self) -> dict[str, Any]:
        with contextlib.suppress(tomllib.TOMLDecodeError):
            return tomllib.loads(self.texts.get("pyproject.toml", ""))
        return {}

    @cached_property
    def _setup_cfg(self) -> configparser.RawConfigParser:
        parser = configparser.RawConfigParser(strict=False, inline_comment_prefixes=("#",))
        with contextlib.suppress(configparser.Error):
            parser.read_string(self.texts.get("setup.cfg", ""))
        return parser

    @cached_property
    def _pkg_info(self) -> email.message.Message:
        return email.message_from_string(self.texts.get("PKG-INFO", ""))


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
