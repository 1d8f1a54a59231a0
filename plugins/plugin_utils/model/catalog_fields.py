"""The annotations that say what a field of a catalog file may hold."""

import re
from collections.abc import Callable, Mapping
from typing import Annotated

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet


def matching(pattern: str) -> Callable[[str], None]:
    """Return a validator that raises ValueError for a text that the pattern does not match whole."""

    def validate(value: str) -> None:
        if not re.fullmatch(pattern, value):
            raise ValueError(value)

    return validate


# A text, with the function that raises ValueError if it is not valid.
Series = Annotated[str, matching(r"\d+\.\d+")]
Dotted = Annotated[str, matching(r"\d+(\.\d+)*")]
Release = Annotated[str, matching(r"\d+(\.\d+)*(\.post\d+)?")]
Date = Annotated[str, matching(r"\d{4}-\d\d-\d\d")]
Name = Annotated[str, matching(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")]
ModuleKind = Annotated[str, matching("open|proprietary")]
Compiler = Annotated[str, matching("gcc|nvcc")]
PipLine = Annotated[str, Requirement]
VersionRange = Annotated[str, SpecifierSet]
# A mapping, with the keys that it must have.
Download = Annotated[Mapping[str, str], ("url", "sha256")]
