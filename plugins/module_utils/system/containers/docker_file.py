"""Adds NVIDIA's runtime to Docker's daemon.json, and takes it out again. The rest of the text stays as it is."""

from __future__ import annotations

import json
import re
from typing import Any, Iterable

from ...facts.container_settings import docker_settings

RUNTIME = {"path": "nvidia-container-runtime", "args": []}  # as `nvidia-ctk runtime configure` has it
_ENTRY = f'"nvidia": {json.dumps(RUNTIME)}'
_SECTION = f'"runtimes": {{{_ENTRY}}}'


def with_runtime(text: str) -> str:
    settings = docker_settings(text.encode())
    wanted = {**settings, "runtimes": {**(settings.get("runtimes") or {}), "nvidia": RUNTIME}}
    member, opening = (_ENTRY, r'"runtimes"\s*:\s*\{') if "runtimes" in settings else (_SECTION, r"\A\s*\{")
    edits = []
    # It goes first in its object, laid out like the member that is first now.
    for brace in re.finditer(opening + r"(\s*)(\}?)", text):
        start, blanks, is_empty = brace.start(1), brace[1], brace[2]
        edits.append(text[:start] + (member if is_empty else f"{blanks}{member},") + text[start:])
    return _first_that_holds(wanted, edits)


def without_runtime(text: str, keep_section: bool) -> str:
    """Take the runtime out, unless the user has changed it. `keep_section`: the user had "runtimes" before."""
    settings = docker_settings(text.encode())
    runtimes = dict(settings.get("runtimes") or {})
    if runtimes.pop("nvidia", None) != RUNTIME:
        return text
    wanted = {**settings, "runtimes": runtimes}
    if not runtimes and not keep_section:
        del wanted["runtimes"]
    edits = (re.sub(rf"\s*{re.escape(member)},?", "", text, count=1) for member in (_SECTION, _ENTRY))
    return _first_that_holds(wanted, edits)


def _first_that_holds(wanted: dict[str, Any], texts: Iterable[str]) -> str:
    """Return the first text that has exactly these settings. If none has, write them out afresh."""
    for text in texts:
        try:
            if docker_settings(text.encode()) == wanted:
                return text
        except ValueError:
            continue
    return json.dumps(wanted, indent=4, ensure_ascii=False) + "\n"
