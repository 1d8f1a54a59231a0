"""Tells which versions a system layer's ledger holds side by side, and which of them a removal names."""

import os
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Dict, Iterable, Mapping, Optional, Set

_VERSION = r"\d+(?:\.\d+)*"


def versioned_paths(name, record):
    # type: (str, Mapping[str, Any]) -> Dict[str, str]
    """Return the folders and files that are named after a version, with that version."""
    named = re.compile(r"(?:dlstack-)?" + re.escape(name) + "-(" + _VERSION + r")(?:\.conf|-cuda.*)?")
    matches = {path: named.fullmatch(os.path.basename(path)) for path in [*record["claims"], *record["files"]]}
    return {path: match.group(1) for path, match in matches.items() if match}


def held_versions(name, record):
    # type: (str, Mapping[str, Any]) -> Set[str]
    versions = set(versioned_paths(name, record).values())
    if record["layer"]:
        versions.add(record["layer"]["version"])
    return versions


def versions_named(asked, held):
    # type: (str, Iterable[str]) -> Optional[Set[str]]
    """Return those of `held` that agree with `asked` as far as both go, or None if `asked` is not one version."""
    match = re.fullmatch("(?:==)?(" + _VERSION + r")(?:\.\*)?", asked.strip())
    if not match:
        return None
    wanted = match.group(1).split(".")
    return {version for version in held if all(own == part for own, part in zip(version.split("."), wanted))}
