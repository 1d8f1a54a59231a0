"""Reads a setup.py as far as that can be done without running it."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Iterator, Mapping
from typing import Literal

# A condition that holds only if the user sets a variable or gives a flag.
_ON_REQUEST = re.compile(
    r"""False|'--?[\w-]+' in sys\.argv|"""
    r"""(int\()?os\.(getenv|environ\.get)\('(?!\w*(FORCE_CUDA|CUDA_HOME))\w+'"""
    r"""(, (None|False|0|'(0|False|false|)'))?\)\)?"""
    r"""( == ('(1|[Tt]rue|TRUE|ON)'|1))?"""
)


class SetupScript:
    def __init__(self, text: str) -> None:
        try:
            with warnings.catch_warnings(action="ignore"):
                self._tree, self.is_broken = ast.parse(text), False
        except (SyntaxError, ValueError, RecursionError):
            self._tree, self.is_broken = ast.parse(""), True
        self._nodes = list(ast.walk(self._tree))
        # The first value that each name is given, the outermost first.
        self._variables = {
            target.id: node.value
            for node in self._nodes[::-1]
            if isinstance(node, ast.Assign)
            for target in node.targets
            if isinstance(target, ast.Name)
        }

    def has(self, keyword: str) -> bool:
        return self._given(keyword) is not None

    def is_empty(self, keyword: str) -> bool:
        value = self._value(self._given(keyword))
        return isinstance(value, ast.List | ast.Tuple) and not value.elts

    def argument(self, keyword: str) -> list[str]:
        """Return the texts that setup() is given under a keyword, where they are written out or one name away."""
        value = self._given(keyword)
        found = list(_texts_in(value, self._variables)) if value else []
        if found and isinstance(value, ast.Name):
            found += [text for added in _added_to(value.id, self._tree.body) for text in _texts_in(added, {})]
        return found

    def entry(self, keyword: str, key: str) -> list[str]:
        """Do the same for one key of a table."""
        table = self._value(self._given(keyword))
        rows = zip(table.keys, table.values, strict=True) if isinstance(table, ast.Dict) else ()
        values = (value for own, value in rows if isinstance(own, ast.Constant) and own.value == key)
        return [text for value in values for text in _texts_in(value, self._variables)]

    def files_read_for(self, keyword: str) -> list[str]:
        """Return the requirements file that a computed argument seems to come from."""
        value = self._value(self._given(keyword))
        if value is None or self.argument(keyword):
            return []
        return (_files_named_in(value) or [path for path in _files_named_in(self._tree) if "requirements" in path])[:1]

    def imports(self, module: str) -> bool:
        return any(_imports(node, module) for node in self._nodes if isinstance(node, ast.stmt))

    def need_of(self, module: str) -> Literal["needed", "optional"] | None:
        if any(_imports(statement, module) for statement in self._tree.body):
            return "needed"
        attempts = (node for node in self._nodes if isinstance(node, ast.Try))
        return "optional" if any(_imports(line, module) for node in attempts for line in node.body) else None

    @property
    def compiles_only_on_request(self) -> bool:
        """Tell whether its list of extensions is filled only under conditions that do not hold by default."""
        given = self._given("ext_modules")
        if not isinstance(given, ast.Name):
            return False
        conditions = (node for node in self._nodes if isinstance(node, ast.If))
        optional = [node for node in conditions if _ON_REQUEST.fullmatch(ast.unparse(self._filled_in(node.test)))]
        unused = {inner for node in optional for statement in node.body for inner in ast.walk(statement)}
        fillings = [node for node in self._nodes if _fills(node, given.id)]
        return bool(fillings) and all(node in unused for node in fillings)

    def _given(self, name: str) -> ast.expr | None:
        for call in (node for node in self._nodes if isinstance(node, ast.Call)):
            for keyword in call.keywords if ast.unparse(call.func).rpartition(".")[2] in ("setup", "dict") else ():
                if keyword.arg == name:
                    return keyword.value
        return None

    def _value(self, node: ast.expr | None) -> ast.expr | None:
        return self._variables.get(node.id, node) if isinstance(node, ast.Name) else node

    def _filled_in(self, test: ast.expr) -> ast.expr:
        if isinstance(test, ast.Compare):
            return ast.Compare(self._value(test.left) or test.left, test.ops, test.comparators)
        return self._value(test) or test


def _fills(node: ast.AST, name: str) -> bool:
    if isinstance(node, ast.Assign):
        return ast.unparse(node.targets[0]) == name and ast.unparse(node.value) not in ("[]", "None")
    if isinstance(node, ast.AugAssign):
        return ast.unparse(node.target) == name
    return isinstance(node, ast.Call) and ast.unparse(node.func) in (f"{name}.append", f"{name}.extend")


def _imports(statement: ast.stmt, module: str) -> bool:
    if isinstance(statement, ast.Import):
        return any(alias.name.partition(".")[0] == module for alias in statement.names)
    return isinstance(statement, ast.ImportFrom) and (statement.module or "").partition(".")[0] == module


def _texts_in(node: ast.expr, variables: Mapping[str, ast.expr]) -> Iterator[str]:
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif isinstance(node, ast.Name) and node.id in variables:
        yield from _texts_in(variables[node.id], {name: value for name, value in variables.items() if name != node.id})
    elif isinstance(node, ast.List | ast.Tuple):
        for item in node.elts:
            yield from _texts_in(item, variables)
    elif isinstance(node, ast.BinOp) and isinstance(node.left, ast.List | ast.Name):
        yield from _texts_in(node.left, variables)
        yield from _texts_in(node.right, variables)


def _added_to(name: str, statements: list[ast.stmt]) -> Iterator[ast.expr]:
    """Yield what is appended to a list, unless that depends on the system or on a setting."""
    for node in statements:
        if isinstance(node, ast.If) and re.fullmatch(r"\w+ is None", ast.unparse(node.test)):
            yield from _added_to(name, node.body)  # It could not import the package, as in any new environment.
        elif isinstance(node, ast.AugAssign) and ast.unparse(node.target) == name:
            yield node.value
        elif isinstance(node, ast.Expr) and isinstance(call := node.value, ast.Call):
            yield from call.args if ast.unparse(call.func) in (f"{name}.append", f"{name}.extend") else ()


def _files_named_in(node: ast.AST) -> list[str]:
    texts = (own.value for own in ast.walk(node) if isinstance(own, ast.Constant) and isinstance(own.value, str))
    return [text.removeprefix("./") for text in texts if re.fullmatch(r"[\w./-]+\.(txt|in)", text)]
