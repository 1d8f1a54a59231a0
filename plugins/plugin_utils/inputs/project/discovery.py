"""Finds the files in a project's folder that say what it needs."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ....module_utils.projects.layout import Layout
from .formats import DOCKERFILE, README
from .lock_files import LOCK_NAME
from .package_files import package_files
from .toml_files import read_toml

_ENVIRONMENT = re.compile(r"(?i)(.*[._-])?(env|environment|conda)s?([._-].*)?\.ya?ml")
_REQUIREMENTS = re.compile(r"(?i)(.*/)?([^/]*requirements?[^/]*\.(txt|in)|(requirements|reqs)/[^/]+\.txt)")
_FOR_OTHER_USES = re.compile(
    r"(?i)(?<![a-z])(dev|develop(ment)?|docs?|tests?|testing|lint|ci|build|optional|extras?|examples?|demos?|apps?|"
    r"notebooks?|benchmarks?|cpu|mac(os)?|osx|win(dows)?|rocm|amd|tpu|xpu|npu|arm64|jetson|third.?party|extern(al)?)(?![a-z])"
)
_USUAL = re.compile(r"(?i)(.*/)?(requirements|environment|runtime|base|main|common|dockerfile)(\.\w+)?")
_FOR_A_GPU = re.compile(r"(?i)gpu|cuda|linux|cu\d")


class Found(NamedTuple):
    lists: list[Path]  # the one that has the last word first
    instructions: list[Path]
    passed_over: list[str]  # other lists


def find_files(layout: Layout) -> Found:
    root, others = layout.root, tuple(f"{folder}/" for folder in layout.listing.repositories)
    paths = [path for path in layout.listing.paths if path.count("/") <= 2 and not path.startswith(others)]
    top = [path for path in paths if "/" not in path]
    environments = [
        path for path in paths if _ENVIRONMENT.fullmatch(Path(path).name) and _has_dependencies(layout, path)
    ]
    requirements = [path for path in paths if _REQUIREMENTS.fullmatch(path)]
    if "pyproject.toml" in top:
        read_toml(root / "pyproject.toml")  # A broken one may not look like a package's.
    packages = package_files(root)

    def best_of_each(depth: int) -> list[str]:
        kinds = (environments, requirements)
        return [own for kind in kinds for own in _best(path for path in kind if _depth(path) == depth)]

    plain = best_of_each(0)
    if not plain and not packages and "Pipfile" not in top:
        plain = best_of_each(1) or best_of_each(2)
    names = [*_best(filter(LOCK_NAME.fullmatch, top)), *(name for name in top if name == ".python-version"), *plain]
    names += [*(path.name for path in packages[:1]), *(name for name in top if name == "Pipfile")]
    dockerfiles = (path for path in paths if DOCKERFILE.fullmatch(Path(path).name) and path.count("/") < 2)
    guides = [
        path
        for path in paths
        if README.fullmatch(path)
        or (path.startswith("docs/") and README.fullmatch(path[5:]) and "readme" not in path.lower())
    ]
    instructions = [*(name for name in top if name == "cog.yaml"), *_best(dockerfiles), *guides]
    passed_over = [path for path in (*environments, *requirements) if path not in names]
    return Found([root / name for name in names], [root / name for name in instructions], passed_over)


def _depth(path: str) -> int:
    return re.sub(r"(?i)^(requirements|reqs)/", "", path).count("/")


def _best(paths: Iterable[str]) -> list[str]:
    suitable = [path for path in paths if not _FOR_OTHER_USES.search(path)]
    ranked = sorted(
        suitable,
        key=lambda path: (
            path.count("/"),
            not _USUAL.fullmatch(path),
            not _FOR_A_GPU.search(path),
            path.endswith(".in"),
        ),
    )
    return ranked[:1]


def _has_dependencies(layout: Layout, path: str) -> bool:
    """A setting for a simulated environment may have such a name too."""
    return Path(path).stem == "environment" or b"dependencies" in layout.source(path)
