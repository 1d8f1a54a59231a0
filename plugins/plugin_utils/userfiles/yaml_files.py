"""Reads a user's YAML file, within limits, and names the line of a mistake."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import yaml

from ..model.errors import BadInput
from .text import read_text

MAX_DEPTH = 50
MAX_VALUES = 200_000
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


# conda under Python 2 exported its texts with the last two tags.
for _tag in ("int", "float", "bool", "timestamp", "python/unicode", "python/str"):
    _Loader.add_constructor(f"tag:yaml.org,2002:{_tag}", _Loader.construct_yaml_str)


def read_yaml(path: Path) -> Any:
    return parse_yaml(read_text(path), path)


def parse_yaml(content: str | bytes, path: Path, typed: bool = False) -> Any:
    """Return the values in `content`. Numbers and booleans stay text unless `typed`: a program wrote and meant them."""
    try:
        _check_size(content, path)
        return yaml.load(content, _SafeLoader if typed else _Loader)
    except yaml.MarkedYAMLError as error:
        number = error.problem_mark.line if error.problem_mark else 0
        line = "".join(content.splitlines()[number : number + 1]) if isinstance(content, str) else ""
        hint = next((hint for start, hint in _HINTS.items() if line.lstrip(" ").startswith(start)), "")
        raise BadInput(f"{path}, line {number + 1}: not valid YAML: {hint or error.problem}.") from None
    except (yaml.YAMLError, RecursionError) as error:
        raise BadInput(f"{path}: not valid YAML: {error}") from None


def _check_size(content: str | bytes, path: Path) -> None:
    """Refuse aliases that stand for billions of values, and nesting that would overflow the parser's stack."""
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
