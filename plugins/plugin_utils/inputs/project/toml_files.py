"""Reads a user's TOML file, and names the file where its content is not of the usual shape."""

from __future__ import annotations

import contextlib
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ...model.errors import BadInput
from ...userfiles.text import MAX_BYTES, read_text

# A lock has a hash for each wheel of each platform.
LARGEST_LOCK = 16 * MAX_BYTES


def read_toml(path: Path, limit: int = MAX_BYTES) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path, limit))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise BadInput(f"{path} is not valid TOML: {error}.") from None


@contextlib.contextmanager
def of_the_usual_shape(path: Path) -> Iterator[None]:
    try:
        yield
    except (AttributeError, KeyError, IndexError, TypeError, ValueError) as error:
        raise BadInput(f"{path} cannot be read: a field is missing, or is of the wrong kind ({error}).") from None
