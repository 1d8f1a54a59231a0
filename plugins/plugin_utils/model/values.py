"""Checks the type of a value that a user gave, and names the field where it is wrong."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from .errors import BadInput, did_you_mean, listed

MAX_ITEMS = 2000
MAX_CHARACTERS = 10_000


def user_path(typed: str) -> Path:
    """Expand ~ as a shell does: before the name of no user it stays, where pathlib would raise."""
    return Path(os.path.expanduser(typed))


def is_an_address(typed: str) -> bool:
    """Tell a URL, or git's USER@HOST:PATH, from a path."""
    return bool(re.match(r"[a-z+]+://|[\w.-]+@[\w.-]+:", typed))


def mapping(value: Any, where: str, keys: Collection[str] | None = None) -> dict[str, Any]:
    """Return `value` as a dict. If `keys` are given, refuse any other key."""
    if value is None:
        return {}
    if not isinstance(value, Mapping):
        expected = f" with the keys {listed(keys)}" if keys else ""
        raise BadInput(f"{where} must be a mapping{expected}.")
    for key in value:
        if keys is not None and key not in keys:
            hint = did_you_mean(str(key), keys) or f" The keys are {listed(keys)}."
            raise BadInput(f"{where} has an unknown key {key!r}.{hint}")
    return {str(key): item for key, item in value.items()}


def text(value: Any, where: str) -> str:
    if isinstance(value, str):
        return check_length(str(value).strip(), where)
    if isinstance(value, float):
        raise BadInput(f"{where} was read as the number {value}. Put it in quotes: as a number, 3.10 is 3.1.")
    if isinstance(value, bool) or not isinstance(value, int):
        raise BadInput(f"{where} must be text, not {type(value).__name__.lstrip('_')}.")
    return str(value)


def check_length(typed: str, where: str) -> str:
    if len(typed) > MAX_CHARACTERS:
        raise BadInput(f"{where} is longer than the limit of {MAX_CHARACTERS:,} characters.")
    if "\0" in typed:
        raise BadInput(f"{where} holds a control character: {typed!r}.")
    return typed


def texts(value: Any, where: str) -> tuple[str, ...]:
    """Return the texts in a list. One text alone counts as a list."""
    if value is None or value == "":
        return ()
    if isinstance(value, list | tuple) and len(value) > MAX_ITEMS:
        raise BadInput(f"There are more than {MAX_ITEMS:,} items in {where}, which is the limit.")
    return tuple(text(item, f"An item of {where}") for item in (value if isinstance(value, list | tuple) else [value]))


def seconds(value: Any, where: str) -> int | None:
    if value in (None, ""):
        return None
    if not re.fullmatch(r"[1-9][0-9]{0,5}", str(value)):
        raise BadInput(f"{where} must be a whole number of seconds, from 1 to 999999, not {value!r}.")
    return int(value)


def switch(value: Any, where: str) -> bool:
    word = str(value).lower()
    if word not in ("true", "yes", "on", "1", "false", "no", "off", "0", "none"):
        raise BadInput(f"{where} must be true or false, not {value!r}.")
    return word in ("true", "yes", "on", "1")
