"""The folders in which dlstack and its installers keep downloads, and how dlstack knows them for its own."""

from __future__ import annotations

import os
from pathlib import Path

from ..facts.stacks import stack_records

# It marks a cache as dlstack's, and each run that uses the cache holds it.
IN_USE = "dlstack-cache.lock"
# Held while a download that began before the build is filling the cache. It tells that build when it began.
HEAD_START = "head-start.lock"
INSTALLERS = ("uv", "pip", "conda")
BUILT = "built-wheels"
# For uv and micromamba. The second is taken where the user has their own in the first.
TOOLS, TOOLS_APART = "tools", "tools/.dlstack"


def user_cache() -> Path:
    """Return the folder where a controller keeps its tools and what it has resolved."""
    return Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser() / "dlstack"


def host_cache(home: Path) -> Path:
    """Return the home's cache/ or, where somebody else's uv, pip or conda keeps its cache there, a folder inside it."""
    usual = home / "cache"
    apart = usual / "dlstack"
    # A link is the user's way to keep one of our caches on another disk.
    is_taken = any((usual / name).is_dir() and not (usual / name).is_symlink() for name in INSTALLERS)
    return apart if (apart / IN_USE).exists() or (is_taken and not is_ours(usual)) else usual


def tools_folder(home: Path) -> Path:
    return home / (TOOLS_APART if (home / TOOLS_APART).is_dir() else TOOLS)


def is_ours(cache: Path) -> bool:
    """0.1.0 left no mark, so its caches are known by its own lock files, or by the stacks beside them."""
    marks = (IN_USE, "conda.lock", "ca.lock")
    if any((cache / mark).is_file() and not (cache / mark).stat().st_size for mark in marks):
        return True
    return not (cache / "dlstack" / IN_USE).exists() and any(stack_records(str(cache.parent)).values())
