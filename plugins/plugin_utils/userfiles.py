"""Reads text and YAML files as people save them."""

from __future__ import annotations

import codecs
import os
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

import yaml

from .errors import BadInput, did_you_mean, listed

MAX_BYTES = 1024 * 1024
MAX_DEPTH = 50
MAX_VALUES = 200_000
MAX_ITEMS = 2000
MAX_CHARACTERS = 10_000
_HINTS = {
    "\t": "it is indented with a tab; use spaces",
    "```": "remove the Markdown fence",
    "<<<<<<<": "it holds a merge conflict",
}
_SafeLoader: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class _Loader(_SafeLoader):
    """Keeps numbers, dates and yes/no as the text that was typed, and rejects a repeated key."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode) and key.value != "<<":
                if key.value in seen:
                    raise yaml.MarkedYAMLError(problem=f"{key.value!r} is given twice", problem_mark=key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)


for _tag in ("int", "float", "bool", "timestamp"):
    _Loader.add_constructor(f"tag:yaml.org,2002:{_tag}", _Loader.construct_yaml_str)


def user_path(typed: str) -> Path:
    """As a shell reads it: ~ before the name of no user stays, where pathlib would raise."""
    return Path(os.path.expanduser(typed))


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
    if len(raw) > MAX_BYTES:
        raise BadInput(f"{path} is larger than the limit of 1 MiB.")
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = raw.decode("utf-16", errors="replace")
    else:
        try:
            text = raw.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = raw.decode("cp1252", errors="replace")
    if "\0" in text:
        raise BadInput(f"{path} is not text. Save it as UTF-8.")
    # Web pages and word processors leave no-break spaces; DOS editors leave an end-of-file mark.
    return "\n".join(text.replace("\u00a0", " ").rstrip("\x1a").splitlines())


def is_plain_utf8(path: Path, lenient: bool = False) -> bool:
    """Or a program, which is not to be read as text at all. `lenient`: any UTF-8 will do."""
    with path.open("rb") as file:
        raw = file.read(MAX_BYTES)
    text, marks = raw.decode(errors="replace"), "\ufffd" if lenient else "\ufeff\ufffd\u00a0\x1a"
    return raw.startswith((b"#!", b"\x7fELF")) or not any(mark in text for mark in marks)


def read_yaml(path: Path) -> Any:
    return parse_yaml(read_text(path), path)


def parse_yaml(content: str, path: Path, typed: bool = False) -> Any:
    """`typed`: for a file that a program wrote, whose numbers and booleans are meant."""
    try:
        _require_modest(content, path)
        return yaml.load(content, _SafeLoader if typed else _Loader)
    except yaml.MarkedYAMLError as error:
        number = error.problem_mark.line if error.problem_mark else 0
        line = "".join(content.splitlines()[number : number + 1])
        hint = next((hint for start, hint in _HINTS.items() if line.lstrip(" ").startswith(start)), "")
        raise BadInput(f"{path}, line {number + 1}: not valid YAML: {hint or error.problem}.") from None
    except (yaml.YAMLError, RecursionError) as error:
        raise BadInput(f"{path}: not valid YAML: {error}") from None


def _require_modest(content: str, path: Path) -> None:
    """A few lines of aliases can stand for billions of values, and deep nesting overflows the parser's stack."""
    sizes: dict[str | None, int] = {}  # by anchor
    unclosed: list[tuple[str | None, int]] = []
    count = 0
    for event in yaml.parse(content, _SafeLoader):
        if isinstance(event, yaml.CollectionStartEvent):
            unclosed.append((event.anchor, count))
            sizes[event.anchor] = MAX_VALUES  # An alias to it from inside would never end.
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = unclosed.pop()
            sizes[anchor] = count - before
        count += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if count > MAX_VALUES or len(unclosed) > MAX_DEPTH:
            raise BadInput(
                f"{path} is past the limit of {MAX_VALUES:,} values, aliases included, or {MAX_DEPTH} levels."
            )


def mapping(value: Any, where: str, keys: Collection[str] | None = None) -> dict[str, Any]:
    """`value` as a dict, holding no key but `keys` where those are given."""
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
        return modest(str(value).strip(), where)
    if isinstance(value, float):
        raise BadInput(f"{where} was read as the number {value}. Put it in quotes: as a number, 3.10 is 3.1.")
    if isinstance(value, bool) or not isinstance(value, int):
        raise BadInput(f"{where} must be text, not {type(value).__name__.lstrip('_')}.")
    return str(value)


def modest(typed: str, where: str) -> str:
    if len(typed) > MAX_CHARACTERS:
        raise BadInput(f"{where} is longer than the limit of {MAX_CHARACTERS:,} characters.")
    if "\0" in typed:
        raise BadInput(f"{where} holds a control character: {typed!r}.")
    return typed


def texts(value: Any, where: str) -> tuple[str, ...]:
    """A list of texts; one text alone counts as a list."""
    if value is None or value == "":
        return ()
    if isinstance(value, list | tuple) and len(value) > MAX_ITEMS:
        raise BadInput(f"There are more than {MAX_ITEMS:,} items in {where}, which is the limit.")
    return tuple(text(item, f"An item of {where}") for item in (value if isinstance(value, list | tuple) else [value]))


def switch(value: Any, where: str) -> bool:
    word = str(value).lower()
    if word not in ("true", "yes", "on", "1", "false", "no", "off", "0", "none"):
        raise BadInput(f"{where} must be true or false, not {value!r}.")
    return word in ("true", "yes", "on", "1")
