"""Packs a function of module_utils into one program, for a host that has nothing of dlstack.

An Ansible module would cost more to start than these functions take, and an old host cannot run one.
"""

from __future__ import annotations

import base64
import json
import re
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypedDict

_MODULE_UTILS = Path(__file__).parents[2] / "module_utils"
_IMPORT = re.compile(r"^from (\.+)([\w.]*) import (\w+(?:, \w+)*)?", re.MULTILINE)
_MARK = "dlstack-answer:"
_LOADER = """
import base64, json, sys, types, zlib
modules, function, arguments = json.loads(zlib.decompress(base64.b64decode("{payload}")).decode())
for name, source in modules:
    module = sys.modules[name] = types.ModuleType(name)
    exec(compile(source, name, "exec"), module.__dict__)
value = getattr(module, function)(*arguments)
print("\\n{mark}" + json.dumps(dict(value=value, python=sys.executable, version=sys.version_info[:2])))
"""


class Answer(TypedDict):
    value: Any  # what the function returned
    python: str  # the interpreter that ran it
    version: list[int]


def program(function: Callable[..., Any], *arguments: Any) -> str:
    """Return the text for `python -c` that calls the function. Its arguments and its result must be JSON."""
    sources: dict[str, str] = {}
    _add_with_imports(function.__module__.rpartition(".module_utils.")[2], sources)
    packages = sorted({f"dlstack_host.{name.rpartition('.')[0]}" for name in sources})
    modules = [(package, "__path__ = []") for package in ("dlstack_host", *packages)]
    modules += [(f"dlstack_host.{name}", source) for name, source in sources.items()]
    payload = zlib.compress(json.dumps([modules, function.__name__, arguments]).encode())
    return _LOADER.format(payload=base64.b64encode(payload).decode(), mark=_MARK)


def answer(output: str) -> Answer | None:
    """Return what a program answered, or None if it did not. A login script may print around it."""
    lines = [line for line in output.splitlines() if line.startswith(_MARK)]
    return json.loads(lines[-1].removeprefix(_MARK)) if lines else None


def _add_with_imports(name: str, sources: dict[str, str]) -> None:
    """Add a module's source after the sources of the modules that it imports."""
    if name in sources:
        return
    source = _file_of(name).read_text(encoding="utf-8")
    for dots, target, imported in _IMPORT.findall(source):
        base = ".".join(filter(None, [*name.split(".")[: -len(dots)], target]))
        is_module = _file_of(base).exists()
        for module in [base] if is_module else [f"{base}.{member}" for member in imported.split(", ")]:
            _add_with_imports(module, sources)
    sources[name] = source


def _file_of(name: str) -> Path:
    return _MODULE_UTILS / f"{name.replace('.', '/')}.py"
