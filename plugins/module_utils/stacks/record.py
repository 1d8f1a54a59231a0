"""The record that a finished generation holds: what it was built from, and an inventory of its files."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any, Mapping

from ..common.files import write_atomically
from ..common.hashes import key_of
from ..facts.places import RECORD
from .entering import why_it_cannot_start

if TYPE_CHECKING:
    from ...plugin_utils.model.stack import Packages, Recipe
    from .manifest import RecordedFile

RECORD_FORMAT = 1
PIP_SETTINGS = "pip.conf"
KERNEL_SETTINGS = "etc/ipython/ipython_kernel_config.py"


def read_record(generation: Path) -> dict[str, Any] | None:
    """Return a generation's record, or None if it is missing or damaged."""
    try:
        record = json.loads((generation / RECORD).read_text(encoding="utf-8"))
    except (OSError, ValueError):
        return None
    return record if isinstance(record, dict) and "inventory" in record else None


def may_work(generation: Path, record: Mapping[str, Any] | None) -> bool:
    """Tell whether somebody may rely on the generation, so that only one that has passed its checks may replace it."""
    return not why_it_cannot_start(generation) and (record or {}).get("proven") is not False


def built_from(record: Mapping[str, Any]) -> str:
    """Return a key that two generations share only if they hold the same."""
    return key_of([record["recipe"], record["lock"]])


def write_record(generation: Path, record: Mapping[str, Any]) -> None:
    write_atomically(generation / RECORD, json.dumps(record, indent=1).encode())


def set_proven(generation: Path, proven: bool) -> None:
    """Note whether a generation has passed its checks. A record that lacks the key, as 0.1.0's do, stays as it is."""
    record = read_record(generation)
    if record and record.get("proven", proven) != proven:
        write_record(generation, {**record, "proven": proven})


def set_proof(generation: Path, proof: Mapping[str, Any] | None) -> None:
    """Note what the last run had the checks of a project do, so that `verify` does the same."""
    record = read_record(generation)
    if record and record.get("proof") != proof:
        record.pop("proof", None)
        write_record(generation, {**record, "proof": proof} if proof else record)


def written_files(inventory: Mapping[str, Any]) -> dict[str, RecordedFile]:
    """Return, as the build left them, the files that no package lists or that differ from their package's list."""
    return {path: (path, size, digest) for path, size, digest in inventory.get("written", ())}


def package_list(recipe: Recipe, lock: Packages) -> str:
    """Return what a stack is built from, as text for a diff: one package a line, with its version."""
    lines = [f"{row['name']} {row['version']} (conda, build {_conda_build(row['file'])})" for row in lock["conda"]]
    lines += [f"{row['name']} {row['version']} (wheel)" for row in lock["wheels"]]
    lines += [f"{runfile['url'].rpartition('/')[2]} (runfile)" for runfile in recipe["runfiles"]]
    return "".join(f"{line}\n" for line in sorted(lines))


def packages_in(generation: str | Path | None) -> str | None:
    """Return a generation's package list, or None if its record is gone or damaged."""
    record = read_record(Path(generation)) if generation else None
    try:
        return package_list(record["recipe"], record["lock"]) if record else None
    except (KeyError, TypeError):
        # Such a stack must still be removed or rebuilt.
        return None


def _conda_build(file: str) -> str:
    """Return h5e8_0, of linux-64/zlib-1.3-h5e8_0.conda."""
    return file.rpartition("-")[2].replace(".tar.bz2", "").replace(".conda", "")
