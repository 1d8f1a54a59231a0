"""Lays the variables that flags set over those of a request file."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..model.errors import BadInput
from ..model.values import texts
from .request_file import read_request_file
from .specs import parse_system_specs
from .stacks import spec_texts

_ASK_FOR_A_STACK = ("dlstack_specs", "dlstack_with", "dlstack_from")


def over_request_file(flags: Mapping[str, Any], file: Path | None) -> dict[str, Any]:
    """Return the file's variables and the flags' together. A flag wins, but --system replaces only its own layer."""
    from_file = read_request_file(file) if file else {}
    if "dlstack_skip_stacks" in flags and any(name in flags for name in _ASK_FOR_A_STACK):
        raise BadInput("--no-stack cannot go with SPECs, --with or --from, which ask for a stack.")
    variables = {**from_file, **flags}
    if "dlstack_system" in flags:
        given = texts(flags["dlstack_system"], "--system")
        replaced = {spec.name for spec in parse_system_specs(given)}
        in_file = parse_system_specs(spec_texts(from_file.get("dlstack_system"), "system"))
        variables["dlstack_system"] = [*given, *(str(spec) for spec in in_file if spec.name not in replaced)]
    return variables
