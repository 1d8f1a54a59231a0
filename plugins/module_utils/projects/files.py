"""Lists a project's own files, within limits: people keep data sets and environments beside their code."""

from __future__ import annotations

import itertools
import os
from collections import deque
from pathlib import Path
from typing import NamedTuple

MAX_FILES = 50_000
_MOST_IN_A_FOLDER = 2000
_NEVER_ITS_OWN = {"__pycache__", "node_modules", "site-packages"}
_MARKS_AN_ENVIRONMENT = {"pyvenv.cfg", "conda-meta"}


class Listing(NamedTuple):
    paths: list[str]  # within the project, the shallowest first
    repositories: list[str]  # the folders that are other git repositories, such as submodules
    is_whole: bool


def list_files(root: Path) -> Listing:
    """Leave out hidden folders, environments, and folders of thousands of files none of which is Python."""
    paths: list[str] = []
    repositories: list[str] = []
    waiting, seen = deque([""]), 0
    while waiting and seen < MAX_FILES:
        folder = waiting.popleft()
        entries = _entries(root / folder)
        seen += len(entries)
        names = {entry.name for entry in entries}
        is_data = len(entries) >= _MOST_IN_A_FOLDER and not any(name.endswith(".py") for name in names)
        if folder and (is_data or names & _MARKS_AN_ENVIRONMENT):
            continue
        if folder and ".git" in names:
            repositories.append(folder.rstrip("/"))
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                paths += [folder + entry.name] if os.path.isfile(entry.path) else []
            elif not _is_left_out(entry.name):
                waiting.append(f"{folder}{entry.name}/")
    return Listing(paths, repositories, not waiting)


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as found:
            first = list(itertools.islice(found, _MOST_IN_A_FOLDER))
            is_code = any(entry.name.endswith(".py") for entry in first)
            rest = itertools.islice(found, MAX_FILES if is_code else 0)
            return sorted([*first, *rest], key=lambda entry: entry.name)
    except OSError:
        return []


def _is_left_out(name: str) -> bool:
    return name.startswith(".") or name.endswith(".egg-info") or name in _NEVER_ITS_OWN
