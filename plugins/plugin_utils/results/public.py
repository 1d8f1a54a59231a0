"""The public JSON. A key is printed only if it is listed here, and keys are printed in the listed order."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

FORMAT = 1

# A key's value is None if it is printed whole, or else the shape of the record or list of records that it holds.
Shape = Mapping[str, "Shape | None"]


def _keys(*names: str) -> Shape:
    return dict.fromkeys(names)


LAYER = _keys("name", "version", "source", "action")
KNOWN_FAULT = _keys("id", "summary", "source")
STACK: Shape = {
    **_keys("name", "path", "versions", "source", "least_driver", "notes", "locked", "command", "proven"),
    **_keys("shared", "hidden"),
    "overlay": _keys("stack", "packages", "needs_rebuild", "command"),
    "known_faults": KNOWN_FAULT,
    "project": {
        **_keys("files", "as_of", "packages"),
        "moved": _keys("name", "from", "to", "why"),
        **_keys("left_out", "guesses"),
    },
    "package_changes": _keys("name", "from", "to"),
    "fallbacks": {**_keys("source", "versions"), "known_faults": KNOWN_FAULT},
}
PLAN: Shape = {
    **_keys("os", "glibc", "home", "described", "gpu_found"),
    "gpus": _keys("name", "capability"),
    "driver": _keys("action", "branch", "module", "version"),
    "system": None,
    "layers": LAYER,
    "stacks": STACK,
    "notes": None,
    "forced": _keys("rule", "reason"),
}
CHECK = _keys("name", "device", "status", "detail", "reason", "gpu", "measured", "remarks", "stack", "layer")
FINDING = _keys("cause", "severity", "summary", "evidence", "fix", "check")
ERROR: Shape = {
    **_keys("exit_code", "message", "rules"),
    "suggestions": _keys("reason", "command", "arguments"),
    **_keys("licence", "cause", "step", "unreachable", "log"),
    "findings": FINDING,
}
HOST: Shape = {
    "name": None,
    **PLAN,
    "changed": None,
    "checks": CHECK,
    **_keys("warnings", "held_back"),
    "freed": _keys("path", "bytes"),
    "user_files": _keys("stack", "name", "kind", "fate", "saved_in"),
    "error": ERROR,
    "state": _keys("driver_loaded", "driver_installed", "kernel", "toolkits", "stacks"),
    "drift": _keys("subject", "detail"),
    "export": _keys("stack", "format", "text", "not_held", "path"),
}


def public(record: Mapping[str, Any], shape: Shape) -> dict[str, Any]:
    """Return those keys of the record that the shape lists."""
    return {key: _public_value(record[key], inner) for key, inner in shape.items() if key in record}


def public_error(error: Mapping[str, Any]) -> dict[str, Any]:
    """Return the public JSON of a failure that belongs to no host's outcome."""
    return public(error, ERROR)


def _public_value(value: Any, shape: Shape | None) -> Any:
    if shape is None:
        return value
    if isinstance(value, Mapping):
        return public(value, shape)
    return [public(record, shape) for record in value]


def json_document(parts: Mapping[str, Any]) -> str:
    """Return the one document that a command prints under --json."""
    return json.dumps({"format": FORMAT, **parts}, indent=2)
