"""Adds the notebook's own Python to a host's facts, for the profiles that may use its torch."""

from __future__ import annotations

import shlex
from collections.abc import Callable

from ...module_utils.facts.notebook import describe
from ..model.facts import Facts
from ..model.request import Request
from . import scripts


def with_notebook(facts: Facts, request: Request, run: Callable[[str], str]) -> Facts:
    """Return the facts with `notebook`, if the profile has a use for it. It is None if that Python cannot answer.

    `run` returns what a shell command prints on the host.
    """
    if not request.profile.notebook:
        return facts
    printed = run(f"cd / && {shlex.join([request.notebook_python, '-c', scripts.program(describe)])}")
    answer = scripts.answer(printed)
    return {**facts, "notebook": answer["value"] if answer else None}
