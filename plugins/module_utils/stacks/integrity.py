"""Compares a generation's files with what its installers recorded: conda-meta, and each wheel's RECORD."""

from __future__ import annotations

import base64
import csv
import json
import os
import re
from pathlib import Path
from typing import Any, Collection, Iterator, Mapping, NamedTuple, Optional, Tuple

from ..common.hashes import key_of, sha256_of
from .record import read_record

# A conda package's files carry the time of its build, which ends a while after the time that it states.
_CONDA_BUILD_TIME = 24 * 3600


class PythonPackage(NamedTuple):
    version: str
    info: Path


# A path, its size, its sha256 as the installer wrote it, and when it was unpacked: a file that was modified after that
# was edited, here or through another hard link. A plain tuple, as there are tens of thousands.
RecordedFile = Tuple[str, Optional[int], Optional[str], float]


def canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def site_packages(generation: Path) -> Path:
    found = [path for path in generation.glob("lib/python3.*/site-packages") if not path.parent.is_symlink()]
    return min(found, key=lambda path: len(path.parent.name), default=generation / "lib/site-packages")


def distributions(generation: Path) -> dict[str, PythonPackage]:
    found = {}
    for info in site_packages(generation).glob("*-*.*-info"):
        name, version, *_ = info.name.rpartition(".")[0].split("-")
        found[canonical(name)] = PythonPackage(version, info)
    return found


def conda_records(generation: Path) -> dict[str, dict[str, Any]]:
    records = {}
    for path in generation.glob("conda-meta/*.json"):
        try:
            record = json.loads(path.read_text(encoding="utf-8"))
            records[record["name"]] = record
        except (ValueError, KeyError):
            continue  # It then counts as missing.
    return records


def damaged_files(
    generation: Path,
    conda: Collection[str],
    wheels: Collection[str],
    since: float = 0,
    excused: Collection[str] = (),
) -> dict[str, list[str]]:
    """Return, by package, the files that are missing or differ. Only those modified after `since` are read."""
    prefix = os.path.join(os.path.realpath(generation), "")
    whole: set[str] = set()
    suspects: dict[str, str] = {}  # path: package
    for package, entries in (*_conda_entries(generation, conda), *_wheel_entries(generation, wheels)):
        for entry in entries:
            path = entry[0]
            if path.endswith(".pyc") or path in excused or _is_whole(prefix, entry, since):
                whole.add(path)
            else:
                suspects[path] = package
    damage: dict[str, list[str]] = {}
    # Packages may overwrite one another's files: any owner's content will do.
    for path, package in suspects.items():
        if path not in whole:
            damage.setdefault(package, []).append(path)
    return damage


def inspect(generation: Path, record: Mapping[str, Any]) -> tuple[list[str], dict[str, PythonPackage]]:
    """Return what is damaged, in words, and the packages that were added or changed by hand."""
    inventory, pins = record["inventory"], record["recipe"]["pins"]
    built, now = inventory["distributions"], distributions(generation)
    by_hand = {name: found for name, found in now.items() if built.get(name) != found.version}
    conda = conda_records(generation)
    problems = [f"{name} is gone" for name in built if name not in now]
    problems += [f"{row['name']} is gone" for row in record["lock"]["conda"] if row["name"] not in conda]
    problems += [f"{name} was replaced by {by_hand[name].version}" for name in pins if name in by_hand]
    problems += [f"{path} is gone" for path in inventory["own_files"] if not os.path.lexists(generation / path)]
    # Python 3.5's pip comes from conda-forge, and users may upgrade it like any wheel.
    untouched = [name for name in conda if canonical(name) not in by_hand and name not in inventory["wheels"]]
    wheels = [name for name in inventory["wheels"] if name in now and name not in by_hand]
    damage = damaged_files(generation, untouched, wheels, inventory["time"], set(inventory["excused"]))
    for package, paths in damage.items():
        more = f" and {len(paths) - 1} more" if len(paths) > 1 else ""
        problems.append(f"{package} has lost or changed files: {paths[0]}{more}")
    return problems, by_hand


def condition(generation: Path) -> dict[str, Any]:
    """Return a generation's problems, what was added by hand, and `built_from`, which is None without a record."""
    record = read_record(generation)
    if not record:
        problems = ["its record is gone"] if os.path.lexists(generation) else []
        return {"built_from": None, "problems": problems, "by_hand": []}
    problems, wheels = inspect(generation, record)
    in_lock = {row["name"] for row in record["lock"]["conda"]}
    from_conda = {path.stem.rsplit("-", 2)[0] for path in generation.glob("conda-meta/*.json")} - in_lock
    by_hand = sorted([*(f"{name} {found.version}" for name, found in wheels.items()), *from_conda])
    return {"built_from": key_of([record["recipe"], record["lock"]]), "problems": problems, "by_hand": by_hand}


def _conda_entries(generation: Path, names: Collection[str]) -> Iterator[tuple[str, Iterator[RecordedFile]]]:
    def entries(record: Mapping[str, Any]) -> Iterator[RecordedFile]:
        stamp = record.get("timestamp", 0)  # in milliseconds, or in seconds for old packages
        unpacked = (stamp / 1000 if stamp > 1e11 else stamp) + _CONDA_BUILD_TIME
        for file in record["paths_data"]["paths"]:
            digest = file.get("sha256_in_prefix") if file.get("path_type") == "hardlink" else None
            size = file.get("size_in_bytes") if digest and digest == file.get("sha256") else None
            yield file["_path"], size, digest, unpacked

    records = conda_records(generation) if names else {}
    return ((name, entries(records[name])) for name in sorted(set(names) & set(records)))


def _wheel_entries(generation: Path, names: Collection[str]) -> Iterator[tuple[str, Iterator[RecordedFile]]]:
    folder = os.path.relpath(site_packages(generation), generation)

    def entries(info: Path) -> Iterator[RecordedFile]:
        try:
            unpacked = (info / "METADATA").stat().st_mtime
            rows = list(csv.reader((info / "RECORD").read_text(encoding="utf-8").splitlines()))
        except (OSError, ValueError, csv.Error):
            rows, unpacked = [[f"{info.name}/{file}", "", ""] for file in ("METADATA", "RECORD")], 0
        for name, digest, size in (row for row in rows if len(row) == 3):
            path = os.path.normpath(os.path.join(folder, name)) if name[:1] in "./" else f"{folder}/{name}"
            known = digest.startswith("sha256=")
            yield path, int(size) if known and size.isdigit() else None, digest[7:] if known else None, unpacked

    return ((name, entries(found.info)) for name, found in distributions(generation).items() if name in names)


def _is_whole(prefix: str, entry: RecordedFile, since: float) -> bool:
    path, size, digest, unpacked = entry
    path = path if path.startswith("/") else prefix + path
    try:
        status = os.lstat(path)
        if size is not None and status.st_size != size:
            return False
        if not digest or status.st_mtime <= since or status.st_mtime <= unpacked:
            return True
        found = sha256_of(path)
    except OSError:
        return False
    return digest.rstrip("=") in (found, base64.urlsafe_b64encode(bytes.fromhex(found)).decode().rstrip("="))


def conditions(home: str, names: Collection[str]) -> dict[str, dict[str, Any]]:
    """Return the condition of each named stack's current generation."""
    return {name: condition(Path(home, "stacks", name, "current")) for name in names}
