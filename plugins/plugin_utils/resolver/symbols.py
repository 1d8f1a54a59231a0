"""Finds the release of a package, nearest to the installed one, that has a module or a name which that lacks."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from packaging.version import Version

from ...module_utils.common.scratch import scratch_folder
from ..model.check import Cause
from .index_pages import IndexPages
from .tools import ControllerTools

_STEPS = (0, 1, 2, 4, 8, 16, 32)


def release_with(
    cause: Cause, installed: Version, python: str, index: IndexPages, tools: ControllerTools
) -> Version | None:
    """Look into the wheels of some earlier and later series. None of their code is run."""
    package = str(cause["package"])
    usable = [own for own in index.releases(package) or () if own.wheel_since(python) is not None and not own.is_yanked]
    versions = [own.version for own in usable if not own.version.is_prerelease]
    earlier = _last_of_each_series([version for version in versions if version < installed])[::-1]
    later = _last_of_each_series([version for version in versions if version > installed])
    with scratch_folder(tools.cache) as work:

        @cache
        def signs(version: Version) -> tuple[bool, ...]:
            options = ["--no-deps", "--only-binary=:all:", "--python", tools.python, "--python-version", python]
            platform = f"--python-platform={tools.platform.machine}-manylinux_2_28"
            command = [
                tools.uv,
                "pip",
                "install",
                *options,
                platform,
                *index.uv_options,
                "--target",
                str(work / str(version)),
            ]
            tools.shell.attempt([*command, f"{package}=={version}"])
            return _signs_in(work / str(version), cause["module"], cause["name"])

        def has_it(version: Version) -> bool:
            return any(there and not here for there, here in zip(signs(version), signs(installed), strict=True))

        return None if all(signs(installed)) else _first((earlier, later), has_it)


def _first(sides: Sequence[list[Version]], has_it: Callable[[Version], bool]) -> Version | None:
    """Take growing steps to either side, and then go back by halves to the nearest."""
    for before, step in zip((-1, *_STEPS), _STEPS, strict=False):
        for side in (side for side in sides if before + 1 < len(side)):
            low, high = before + 1, min(step, len(side) - 1)
            if has_it(side[high]):
                while low < high:
                    middle = (low + high) // 2
                    low, high = (low, middle) if has_it(side[middle]) else (middle + 1, high)
                return side[high]
    return None


def _last_of_each_series(versions: list[Version]) -> list[Version]:
    return list({version.release[:2]: version for version in versions}.values())


def _signs_in(folder: Path, module: str | None, name: str | None) -> tuple[bool, ...]:
    """Tell whether the module is there or, for a name, whether the module mentions it and whether any defines it."""
    path = folder.joinpath(*(module or "").split("."))
    files = [file for file in (path / "__init__.py", *path.parent.glob(f"{path.name}.*")) if module and file.is_file()]
    if not name:
        return (bool(files) or path.is_dir(),)
    word = re.compile(rf"\b{name}\b".encode())
    definition = re.compile(rf"(def|class) {name}\b|^{name} *=".encode(), re.MULTILINE) if module else word
    is_defined = any(definition.search(file.read_bytes()) for file in folder.rglob("*.py"))
    return (any(word.search(file.read_bytes()) for file in files), is_defined) if module else (is_defined,)
