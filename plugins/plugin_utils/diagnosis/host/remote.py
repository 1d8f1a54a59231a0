"""The survey as one program, for a host that has nothing of dlstack."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from ....module_utils.facts import inspector
from ....module_utils.facts.host import survey
from ...hosts import scripts


def inside_source() -> str:
    return Path(inspector.__file__).read_text(encoding="utf-8")


def program(python: str, home: str) -> str:
    return scripts.program(survey, python, inside_source(), home)


def answer(output: str) -> dict[str, Any] | None:
    found = scripts.answer(output)
    return found["value"] if found else None
