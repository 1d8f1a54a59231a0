"""Tells from a file's syntax which Python it needs at least."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from ....module_utils.projects.code import AT_ONCE, Code

# By the minor version that brought it, from "What's New in Python".
_NODES: dict[type[ast.AST], int] = {ast.NamedExpr: 8, ast.Match: 10, ast.TryStar: 11}
_IMPORTS = {
    **dict.fromkeys(("__future__.annotations", "dataclasses", "contextlib.nullcontext"), 7),
    **dict.fromkeys(("typing.Literal", "typing.Protocol", "typing.TypedDict", "typing.Final", "importlib.metadata"), 8),
    "functools.cached_property": 8,
    "functools.cache": 9,
    "typing.Annotated": 9,
    "typing.TypeAlias": 10,
    **dict.fromkeys(("tomllib", "typing.Self", "enum.StrEnum"), 11),
}
_METHODS = {"removeprefix": 9, "removesuffix": 9, "BooleanOptionalAction": 9}
_BUILT_IN_TYPES = ("list", "dict", "tuple", "set", "type")


def least_minor(code: Code) -> int:
    """Return 8 for code that needs Python 3.8, and 0 if nothing tells."""
    modules = [own for own in code.imports if own.when == AT_ONCE]
    imported = {name for own in modules for name in (own.module, *(f"{own.module}.{inner}" for inner in own.names))}
    nodes = list(ast.walk(code.tree)) if code.tree else []
    found = [_IMPORTS.get(name, 0) for name in imported]
    found += [
        _METHODS.get(node.attr, 0) if isinstance(node, ast.Attribute) else _NODES.get(type(node), 0) for node in nodes
    ]
    if "__future__.annotations" not in imported:
        found += [minor for node in nodes for minor in _of_annotation(node)]
    return max(found, default=0)


def _of_annotation(node: ast.AST) -> Iterator[int]:
    annotation = node.annotation if isinstance(node, ast.arg) else getattr(node, "returns", None)
    for part in ast.walk(annotation) if annotation else ():
        if isinstance(part, ast.BinOp) and isinstance(part.op, ast.BitOr):
            yield 10
        elif isinstance(part, ast.Subscript) and ast.unparse(part.value) in _BUILT_IN_TYPES:
            yield 9
