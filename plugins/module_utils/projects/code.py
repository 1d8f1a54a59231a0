"""Reads one Python file: what it imports, and whether importing it would set any work going."""

from __future__ import annotations

import ast
import re
import warnings
from typing import Iterator, NamedTuple, Sequence

# When an import runs: with its file, or in a function. Under a try or an if, the file may well do without it.
AT_ONCE, GUARDED, LATER, LATER_GUARDED = "at once", "guarded", "later", "later, guarded"
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
# The last part of the name of a call that trains, serves, downloads, writes or reads the command line.
_WORK = re.compile(
    r"_?(main|run|fit|train|evaluate|predict|infer|generate|launch|serve|start|spawn|backward|step|sleep|input|exit|"
    r"download|load|save|dump|write|remove|urlretrieve|urlopen|wget|parse_args|parse_known_args)(_\w+)?|"
    r"from_pretrained|cuda|init_process_group|system|Popen|check_call|Fire|exec|mkdir|makedirs|touch|rmtree|unlink|imread|"
    r"read_csv|mainloop|imshow|show|DataLoader"
)
_HARMLESS = re.compile(r"load_library|load_dotenv|remove_handler|run_only_on|main_process_\w+")
_IMPORT_LINE = re.compile(r"^(?:from +(\.*)([\w.]*) +import|import +([\w.]+))", re.MULTILINE)


class Import(NamedTuple):
    module: str
    names: tuple[str, ...]  # of `from MODULE import NAMES`
    level: int  # the dots of a relative import
    when: str


class Code(NamedTuple):
    imports: list[Import]
    does_work: bool  # as it is imported, it calls something that looks like work
    only_defines: bool  # it calls nothing as it is imported
    has_main: bool
    extends_the_path: bool
    tree: ast.Module | None  # None if it is not valid for this Python


def read_code(source: bytes) -> Code:
    extends_the_path = b"sys.path" in source
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(source)
        imports = list(_imports(tree.body, AT_ONCE))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        lines = _IMPORT_LINE.findall(source.decode("latin-1"))
        imports = [Import(base or name, (), len(dots), AT_ONCE) for dots, base, name in lines]
        return Code(imports, True, False, False, extends_the_path, None)
    body = [statement for statement in tree.body if not _is_main_guard(statement)]
    is_script = any(map(_may_act, body))
    functions = {node.name: node for node in body if isinstance(node, ast.FunctionDef)}
    return Code(imports, _does_work(body, functions), not is_script, len(body) < len(tree.body), extends_the_path, tree)


def names_used(code: Code) -> set[str]:
    """Return the dotted names that it takes from what it imports: numpy.float, for np.float."""
    nodes = list(ast.walk(code.tree)) if code.tree else []
    aliases = {}
    for node in nodes:
        if isinstance(node, ast.Import):
            for alias in node.names:
                first = alias.name.partition(".")[0]
                aliases[alias.asname or first] = alias.name if alias.asname else first
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            aliases.update({alias.asname or alias.name: f"{node.module}.{alias.name}" for alias in node.names})
    unguarded = [own for own in code.imports if own.when in (AT_ONCE, LATER) and not own.level]
    found = {f"{own.module}.{name}" for own in unguarded for name in own.names} | {own.module for own in unguarded}
    for node in _unguarded(code.tree.body) if code.tree else ():
        first, _, rest = (_dotted(node) if isinstance(node, ast.Attribute) else "").partition(".")
        if first in aliases:
            found.add(f"{aliases[first]}.{rest}")
    return found


def texts_in(code: Code) -> Iterator[str]:
    for node in ast.walk(code.tree) if code.tree else ():
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value


def _unguarded(nodes: Sequence[ast.AST]) -> Iterator[ast.AST]:
    """Yield all nodes but those under a try, or under an if that looks at a version or for an attribute."""
    waiting = list(nodes)
    while waiting:
        node = waiting.pop()
        is_choice = isinstance(node, (ast.If, ast.IfExp)) and re.search("(?i)version|hasattr", ast.dump(node.test))
        if not is_choice and not isinstance(node, ast.Try):
            yield node
            waiting += ast.iter_child_nodes(node)


def _imports(nodes: Sequence[ast.AST], when: str) -> Iterator[Import]:
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (Import(alias.name, (), 0, when) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield Import(node.module or "", tuple(alias.name for alias in node.names), node.level, when)
        elif not isinstance(node, ast.expr):
            yield from _imports(list(ast.iter_child_nodes(node)), _when_inside(node, when))


def _when_inside(node: ast.AST, when: str) -> str:
    if isinstance(node, _DEFINITIONS) or _is_main_guard(node):
        return LATER if when in (AT_ONCE, LATER) else LATER_GUARDED
    if isinstance(node, (ast.Try, ast.If, ast.With)):
        return GUARDED if when in (AT_ONCE, GUARDED) else LATER_GUARDED
    return when


def _does_work(body: Sequence[ast.AST], functions: dict[str, ast.FunctionDef]) -> bool:
    """Look at all that runs on import, the file's own functions that this calls included."""
    waiting, uncalled = list(body), dict(functions)
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.While):
            return True
        if isinstance(node, ast.Call):
            name = _dotted(node.func).rpartition(".")[2]
            if (_WORK.fullmatch(name) and not _HARMLESS.fullmatch(name)) or _opens_to_write(node):
                return True
            waiting += uncalled.pop(name).body if name in uncalled else []
        if not isinstance(node, _DEFINITIONS):
            waiting += ast.iter_child_nodes(node)
    return False


def _opens_to_write(call: ast.Call) -> bool:
    modes = [*call.args[:2], *(keyword.value for keyword in call.keywords if keyword.arg == "mode")]
    writes = any(isinstance(mode, ast.Constant) and re.fullmatch(r"[wax][bt+]*", str(mode.value)) for mode in modes)
    return writes and _dotted(call.func).rpartition(".")[2] in ("open", "File")


def _may_act(statement: ast.AST) -> bool:
    calls = (node for node in ast.walk(statement) if isinstance(node, ast.Call))
    is_definition = isinstance(statement, (*_DEFINITIONS, ast.ClassDef))
    return not is_definition and any(not _dotted(call.func).endswith("getLogger") for call in calls)


def _is_main_guard(node: ast.AST) -> bool:
    return isinstance(node, ast.If) and "'__main__'" in ast.dump(node.test) and not node.orelse


def _dotted(node: ast.AST) -> str:
    parts = []
    while isinstance(node, ast.Attribute):
        parts.append(node.attr)
        node = node.value
    return ".".join([node.id if isinstance(node, ast.Name) else "", *parts[::-1]])
