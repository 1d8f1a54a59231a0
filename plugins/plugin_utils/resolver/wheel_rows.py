"""Translates between a lock's rows of wheels and the files that uv reads and writes."""

from __future__ import annotations

import re
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from packaging.utils import canonicalize_name

from ..model.stack import Wheel
from .conda import Provided


def row_from(package: Mapping[str, Any], work: Path) -> Wheel:
    """Return a lock's row from uv's pylock.toml. It names an address only for a package that no index gave."""
    files = package.get("wheels") or [package[key] for key in ("sdist", "archive") if key in package]
    row: Wheel = {
        "name": canonicalize_name(package["name"]),
        "version": package.get("version", "0"),
        "sha256": sorted({file["hashes"]["sha256"] for file in files if "sha256" in file.get("hashes", {})}),
    }
    if "sdist" in package and not package.get("wheels"):
        row["build"] = True
    if vcs := package.get("vcs"):
        row["url"] = f"git+{vcs['url']}@{vcs['commit-id']}"
    elif place := package.get("archive") or package.get("directory"):
        row["url"] = place["url"].partition("#")[0] if "url" in place else (work / place["path"]).resolve().as_uri()
    if subdirectory := (vcs or package.get("archive") or {}).get("subdirectory"):
        row["url"] += f"#subdirectory={subdirectory}"
    return row


def versions_from_indexes(rows: Sequence[Wheel]) -> dict[str, str]:
    return {row["name"]: row["version"] for row in rows if "url" not in row and "index" not in row}


def preferences(keep: Sequence[Wheel]) -> list[str]:
    """Return the lines of a pylock.toml with these versions: uv prefers those that it finds in its output file."""
    lines = ['lock-version = "1.0"', 'created-by = "dlstack"']
    if not keep:
        lines.append("packages = []")
    for row in keep:
        lines += ["[[packages]]", f'name = "{row["name"]}"', f'version = "{row["version"]}"']
    return lines


def placeholder(project: Provided, folder: Path) -> str:
    """Write an empty wheel that tells the resolver of a package that is there already, and return its address."""
    stem = f"{project.name.replace('-', '_')}-{project.version}"
    path, info = folder / f"{stem}-py3-none-any.whl", f"{stem}.dist-info"
    headers = ["Metadata-Version: 2.1", f"Name: {project.name}", f"Version: {project.version}"]
    extras = re.findall(r"""extra *== *['"](.+?)['"]""", "\n".join(project.requires))
    headers += [f"Provides-Extra: {extra}" for extra in dict.fromkeys(extras)]
    with zipfile.ZipFile(path, "w") as wheel:
        wheel.writestr(
            f"{info}/METADATA", "\n".join([*headers, *(f"Requires-Dist: {r}" for r in project.requires), ""])
        )
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any\n")
        wheel.writestr(f"{info}/RECORD", "")
    return path.as_uri()
