"""What catalog/projects/names.yml says of the names in other people's files."""

from __future__ import annotations

import re
from functools import cache
from typing import Any, Literal

from ...catalog.load import FOLDER
from ...catalog.shipped import read_shipped

Kind = Literal[
    "renumbered", "brought", "toolkits", "compilers", "cpu_only", "secondary", "required", "foreign", "native"
]


def is_listed(kind: Kind, name: str) -> bool:
    return any(re.fullmatch(pattern, name) for pattern in _names()[kind])


def name_on_pypi(conda_name: str) -> str:
    return str(_names()["renamed"].get(conda_name.lower(), conda_name))


@cache
def _names() -> Any:
    return read_shipped(FOLDER / "projects/names.yml")
