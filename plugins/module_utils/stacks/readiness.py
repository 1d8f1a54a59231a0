"""A quick look at whether a generation's launcher would start the generation's own Python."""

from __future__ import annotations

import os
import re
import shlex
from pathlib import Path
from typing import Any, Mapping

from ..facts.files import read
from ..facts.stacks import ACTIVATE, LAUNCHER

_PREFIX = re.compile(r"^export DLSTACK_PREFIX=(/\S*|'/[^']*')$", re.MULTILINE)


def may_work(generation: Path, record: Mapping[str, Any] | None) -> bool:
    """Tell whether somebody may rely on the generation, so that only one that has passed its checks may replace it."""
    return not why_it_cannot_start(generation) and (record or {}).get("proven") is not False


def why_it_cannot_start(generation: Path) -> str | None:
    """Return the reason, or None. A launcher that the user has added to still starts."""
    launcher = read(str(generation), LAUNCHER)
    built_at = _PREFIX.search(launcher)
    is_whole = launcher.startswith("#!") and "export PATH=" in launcher and 'exec "$@"' in launcher
    if not (built_at and is_whole and os.access(generation / LAUNCHER, os.X_OK)):
        return f"its launcher {LAUNCHER} is lost or damaged"
    prefix = Path(shlex.split(built_at[1])[0])
    if not (os.path.exists(prefix) and os.path.samefile(prefix, generation)):
        return f"it was moved or copied from {prefix.parent}, and its files still name that folder"
    if not all(os.access(generation / "bin" / name, os.X_OK) for name in ("python", "python3")):
        return "its Python is gone"
    if not _PREFIX.search(read(str(generation), ACTIVATE)):
        return f"{ACTIVATE} is lost or damaged"
    return None
