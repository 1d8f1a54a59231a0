"""An environment.yml: conda-forge's exact builds, and the wheels in a section for pip."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from pathlib import PurePosixPath

import yaml

from ...model.stack import CondaPackage
from . import gaps, pip_lines
from .portable import Portable


def write(stack: Portable) -> gaps.Written:
    usage = [
        f"To install it with micromamba, mamba or conda, on {gaps.platform(stack)}:",
        "PIP_NO_DEPS=1 micromamba env create --file environment.yml",
    ]
    dependencies: list[object] = [*map(_spec, stack.conda)]
    if all(row["name"] != "pip" for row in stack.conda):
        dependencies.append("pip")
    dependencies.append({"pip": pip_lines.lines(stack, pip_lines.in_the_list(stack))})
    content = {"name": stack.name, "channels": ["conda-forge", "nodefaults"], "dependencies": dependencies}
    body = yaml.safe_dump(content, sort_keys=False, width=sys.maxsize)
    lacks = (gaps.of_every_format, _own_gaps, gaps.of_the_indexes, gaps.of_a_list)
    return gaps.written(stack, usage, (gap for find in lacks for gap in find(stack)), body)


def _spec(row: CondaPackage) -> str:
    build = PurePosixPath(row["file"]).name.rpartition("-")[2].removesuffix(".tar.bz2").removesuffix(".conda")
    return f"{row['name']}={row['version']}={build}"


def _own_gaps(stack: Portable) -> Iterator[gaps.Gap]:
    remedy = "They are named by their builds. conda adds what else they require, and pip replaces that with its wheels."
    yield gaps.Gap("the hashes of conda's packages", remedy)
