"""Compares a generation's files with what was recorded when it was built."""

from __future__ import annotations

import base64
import os
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Callable, Collection, Iterable, Mapping, Sequence, Tuple

from ..common.hashes import sha256_of
from ..facts.places import HELD
from ..facts.python_packages import canonical_name
from .entering import why_it_cannot_start
from .independence import LARGE
from .manifest import (
    FOLDER,
    LINK,
    PythonPackage,
    RecordedFile,
    conda_files,
    conda_records,
    distributions,
    wheel_files,
)
from .record import PIP_SETTINGS, built_from, may_work, read_record, written_files

EVERY_FILE = 0.0  # as `since`: no file is taken on trust
OWN = "dlstack"  # as a package's name, for the files that dlstack wrote
_READERS = 4

FileLists = Iterable[Tuple[str, Iterable[RecordedFile]]]  # each with the name of its package


def file_lists(generation: Path, conda: Collection[str], wheels: Collection[str]) -> FileLists:
    """Return the lists of the named packages."""
    records = conda_records(generation) if conda else {}
    packages = distributions(generation) if wheels else {}
    return [
        *((name, conda_files(record)) for name, record in sorted(records.items()) if name in conda),
        *((name, wheel_files(package, generation)) for name, package in packages.items() if name in wheels),
    ]


def damaged_files(
    generation: Path,
    lists: FileLists,
    since: float = EVERY_FILE,
    excused: Collection[str] = (),
    meanwhile: Callable[[], None] = lambda: None,
) -> dict[str, list[str]]:
    """Return, by package, the files that are missing or differ. Only those touched after `since` are read.

    `meanwhile` runs while other threads read the large files: one library of a gigabyte leaves a core idle.
    """
    root = os.path.realpath(generation)
    whole = set(excused)
    suspects: dict[str, str] = {}  # path: package
    to_read: list[tuple[int, str, str]] = []  # size, path and sha256
    for package, files in lists:
        for path, size, digest in files:
            if path.endswith(".pyc"):
                continue  # Python rewrites them.
            status = _status_if_plausible(path if path[0] == "/" else f"{root}/{path}", size, digest)
            if status and (digest in (None, LINK, FOLDER) or _last_touched(status) <= since):
                whole.add(path)
                continue
            suspects[path] = package
            if status and digest:
                to_read.append((status.st_size, path, digest))
    whole.update(_matching(root, to_read, meanwhile))
    damage: dict[str, list[str]] = {}
    # Packages may overwrite one another's files: any owner's content will do.
    for path, package in suspects.items():
        if path not in whole:
            damage.setdefault(package, []).append(path)
    return damage


def changed_since_the_build(
    generation: Path, lists: FileLists, inventory: Mapping[str, Any], thorough: bool
) -> dict[str, list[str]]:
    """Return the damage to the listed files and to dlstack's own. Unless `thorough`, it trusts the files' times."""
    # 0.1.0 recorded no hashes of its own files, so those need only be there.
    written: dict[str, RecordedFile] = {path: (path, None, None) for path in [PIP_SETTINGS, *inventory["own_files"]]}
    own = [path for path in written if path not in inventory["excused"]]
    written.update(written_files(inventory))
    as_built = [(name, [written.get(file[0], file) for file in files]) for name, files in lists]
    since = EVERY_FILE if thorough else inventory["time"]
    never_whole = set(inventory["excused"]) - written.keys()
    return damaged_files(generation, [(OWN, [written[path] for path in own]), *as_built], since, never_whole)


def installed_by_hand(packages: Mapping[str, PythonPackage], record: Mapping[str, Any]) -> dict[str, PythonPackage]:
    built = record["inventory"]["distributions"]
    return {name: found for name, found in packages.items() if built.get(name) != found.version}


def inspect(
    generation: Path, record: Mapping[str, Any], thorough: bool = False
) -> tuple[list[str], dict[str, PythonPackage]]:
    """Return what is damaged, in words, and the packages that were added or changed by hand."""
    inventory, pins = record["inventory"], record["recipe"]["pins"]
    built, now = inventory["distributions"], distributions(generation)
    by_hand = installed_by_hand(now, record)
    conda = conda_records(generation)
    problems = [*filter(None, [why_it_cannot_start(generation)])]
    problems += [f"{name} is gone" for name in built if name not in now]
    problems += [f"{row['name']} is gone" for row in record["lock"]["conda"] if row["name"] not in conda]
    problems += [f"{name} was replaced by {by_hand[name].version}" for name in pins if name in by_hand]
    # Python 3.5's pip comes from conda-forge, and users may upgrade it like any wheel.
    untouched = [name for name in conda if canonical_name(name) not in by_hand and name not in inventory["wheels"]]
    wheels = [name for name in inventory["wheels"] if name in now and name not in by_hand]
    lists = [(name, conda_files(conda[name])) for name in sorted(untouched)]
    lists += [(name, wheel_files(now[name], generation)) for name in wheels]
    for package, paths in changed_since_the_build(generation, lists, inventory, thorough).items():
        more = f" and {len(paths) - 1} more" if len(paths) > 1 else ""
        problems.append(f"{package} has lost or changed files: {paths[0]}{more}")
    return problems, by_hand


def condition(generation: Path, thorough: bool = False) -> dict[str, Any]:
    """Return a generation's problems, what was added by hand, and `built_from`, which is None without a record."""
    record = read_record(generation)
    if not record:
        problems = ["its record is gone"] if os.path.lexists(generation) else []
        return {"built_from": None, "problems": problems, "by_hand": [], "may_work": may_work(generation, None)}
    problems, wheels = inspect(generation, record, thorough)
    in_lock = {row["name"] for row in record["lock"]["conda"]}
    from_conda = {path.stem.rsplit("-", 2)[0] for path in generation.glob("conda-meta/*.json")} - in_lock
    return {
        "built_from": built_from(record),
        "problems": problems,
        "by_hand": sorted([*(f"{name} {found.version}" for name, found in wheels.items()), *from_conda]),
        "may_work": may_work(generation, record),
        "takes_overlays": (generation / HELD).exists(),
    }


def conditions(
    home: str, names: Collection[str], thorough: bool = False, generation: str = "current"
) -> dict[str, dict[str, Any]]:
    """Return the condition of each named stack."""
    return {name: condition(Path(home, "stacks", name, generation), thorough) for name in names}


def _status_if_plausible(path: str, size: int | None, digest: str | None) -> os.stat_result | None:
    """Return a file's status, or None if that alone shows it to be missing or changed."""
    try:
        status = os.lstat(path)
    except OSError:
        return None
    if digest == LINK:
        return status if stat.S_ISLNK(status.st_mode) else None
    return status if size in (None, status.st_size) else None


def _last_touched(status: os.stat_result) -> float:
    # No program can set ctime back. But each new hard link moves it too, and large files are shared.
    return max(status.st_mtime, status.st_ctime) if status.st_size < LARGE else status.st_mtime


def _matching(root: str, files: Sequence[tuple[int, str, str]], meanwhile: Callable[[], None]) -> list[str]:
    """Return the paths of those files that have their sha256. Threads pay off only for the large ones."""

    def matches(path: str, digest: str) -> bool:
        try:
            found = sha256_of(os.path.join(root, path))
        except OSError:
            return False
        return digest.rstrip("=") in (found, base64.urlsafe_b64encode(bytes.fromhex(found)).decode().rstrip("="))

    with ThreadPoolExecutor(_READERS) as pool:
        large = [
            (path, pool.submit(matches, path, digest))
            for size, path, digest in sorted(files, reverse=True)
            if size >= LARGE
        ]
        meanwhile()
        small = [path for size, path, digest in files if size < LARGE and matches(path, digest)]
        return [*small, *(path for path, verdict in large if verdict.result())]
