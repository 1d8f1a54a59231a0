"""Adds the notebook's own Python to a host's facts, for the profiles that may use its torch."""

from __future__ import annotations

import shlex
from collections.abc import Callable, Mapping
from typing import Any

from ...module_utils.facts.notebook import describe
from ..model.request import Request
from . import scripts


def with_notebook(facts: Mapping[str, Any], request: Request, run: Callable[[str], str]) -> dict[str, Any]:
    """`run` gives what a shell command prints on the host. A Python that cannot answer has nothing to offer."""
    if not request.profile.notebook:
        return dict(facts)
    printed = run(f"cd / && {shlex.join([request.notebook_python, '-c', scripts.program(describe)])}")
    answer = scripts.answer(printed)
    return {**facts, "notebook": answer["value"] if answer else None}
