"""Supplies the libraries that pip installs with dlstack, but that a collection from Galaxy cannot bring along."""

from __future__ import annotations

import importlib
import importlib.util
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from ..model.errors import DlstackError


class Libraries(NamedTuple):
    """Libraries that are fetched together, into one virtual environment in the user's cache."""

    name: str
    requirements: Mapping[str, str]  # by module; pyproject.toml lists the same


DECODER = Libraries("decoder", {"charset_normalizer": "charset-normalizer>=3.3,<4"})
RESOLVERS = Libraries("resolvers", {"rattler": "py-rattler>=0.30,<0.31", "uv": "uv>=0.12,<0.14"})
READERS = Libraries("readers", {"dockerfile_parse": "dockerfile-parse>=2,<3", "poetry.core": "poetry-core>=2,<3"})
# The names of those that `load` has put on this process's path. A child of the same Python would not find them.
_borrowed: set[str] = set()


def load(module: str, libraries: Libraries) -> ModuleType:
    """Import one of `libraries` into this process, fetching them first if this Python lacks it."""
    if not importlib.util.find_spec(module.partition(".")[0]):
        # dlstack's network settings come from files that it may not be able to read yet, so pip uses its own.
        folder = _fetched(libraries, os.environ)
        # Last on the path, so that it replaces nothing of Ansible's.
        sys.path.extend(map(str, folder.glob("lib/python*/site-packages")))
        _borrowed.add(libraries.name)
    return importlib.import_module(module)


def python_with(libraries: Libraries, env: Mapping[str, str]) -> str:
    """Return a Python that has `libraries`. If this one lacks any, pip fetches them under the variables `env`."""
    if libraries.name not in _borrowed and all(map(importlib.util.find_spec, libraries.requirements)):
        return sys.executable
    return str(_fetched(libraries, env) / "bin/python")


def _fetched(libraries: Libraries, env: Mapping[str, str]) -> Path:
    """Return the virtual environment that holds `libraries`, made anew if it is missing or broken."""
    # Imported here, because every command starts with this module and few ever fetch.
    import hashlib

    from ...module_utils.common.commands import Shell, StepFailed
    from ...module_utils.common.file_locks import hold, locked
    from ...module_utils.stacks.cache_folders import IN_USE, user_cache

    requirements = tuple(libraries.requirements.values())
    key = hashlib.sha256(repr((requirements, sys.executable)).encode()).hexdigest()[:8]
    folder = user_cache() / f"{libraries.name}-{key}"
    python, shell = folder / "bin/python", Shell(env)
    hold(user_cache() / IN_USE)  # until this process ends, as it goes on importing from there
    try:
        with locked(user_cache() / f"{libraries.name}.lock"):
            is_whole, _ = shell.attempt(["env", python, "-I", "-c", f"import {', '.join(libraries.requirements)}"])
            if not is_whole:
                shell.run([sys.executable, "-m", "venv", "--clear", folder])
                # A pip.conf may send installs elsewhere.
                shell.run([python, "-I", "-m", "pip", "install", "--no-user", *requirements])
    except StepFailed as error:
        quoted = " ".join(f"'{requirement}'" for requirement in requirements)
        raise DlstackError(
            f"dlstack needs {quoted} on the controller, and could not fetch it. {error}\n"
            f"Install it beside Ansible: {sys.executable} -m pip install {quoted}"
        ) from None
    return folder
