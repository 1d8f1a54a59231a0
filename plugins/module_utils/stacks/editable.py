"""Turns the wheel of a folder into one that imports the folder's own files.

`pip install -e` would build inside the folder, where one stack's compiled files would replace another's.
"""

from __future__ import annotations

import base64
import csv
import hashlib
import io
import json
import os
import posixpath
import re
import zipfile
from pathlib import Path
from typing import Collection, Dict, Tuple

from ..projects.files import list_files

AS_BUILT = "AS_BUILT"  # in the dist-info: the files that the ordinary wheel had
_LARGEST_KEPT = 5_000_000
_FINDER = """\
# Finds the modules that were built for this stack, and so are not in the project's folder.
import os
import sys
from importlib.util import spec_from_file_location

BUILT = {built!a}


class Finder:
    @staticmethod
    def find_spec(name, path=None, target=None):
        if name in BUILT:
            return spec_from_file_location(name, os.path.join(os.path.dirname(__file__), BUILT[name]))


sys.meta_path.insert(0, Finder)
"""
Members = Dict[str, Tuple[bytes, int]]  # by path, the content and the mode


def link_to_folder(wheel: Path, folder: Path) -> None:
    """Leave in the wheel only what the build made, and put the folder on Python's path."""
    members, stem = _read(wheel), wheel.name.partition("-")[0].lower()
    info, code, sources = _info_of(members), _code_in(members), set(list_files(folder).paths)
    roots = _roots(code, sources)

    def is_in_the_folder(path: str) -> bool:
        return any(posixpath.join(root, path) in sources for root in roots)

    tops = {_top(posixpath.relpath(path, root or ".")) for root in roots for path in sources if path.endswith(".py")}
    linked = tops.intersection(map(_top, code))
    built = {}
    for path in (path for path in code if _top(path) in linked):
        member = members.pop(path)
        if re.search(r"\.(cpython|abi3)[\w-]*\.so$", path) or (
            path.endswith((".py", ".so")) and not is_in_the_folder(path)
        ):
            members[f"_built_{stem}/{path}"] = member
            built[path.partition(".")[0].replace("/", ".")] = f"_built_{stem}/{path}"
    lines = [_path_line(str(folder / root)) for root in roots]
    if built:
        members[f"_finder_{stem}.py"] = _plain(_FINDER.format(built=built))
        lines.append(f"import _finder_{stem}")
    members[f"_editable_{stem}.pth"] = _plain("\n".join(lines) + "\n")
    members[f"{info}/direct_url.json"] = _plain(json.dumps({"url": folder.as_uri(), "dir_info": {"editable": True}}))
    members[f"{info}/{AS_BUILT}"] = _plain("\n".join(code))
    _write(wheel, members)


def include_checkout(wheel: Path, checkout: Path) -> None:
    """Put a whole checkout into the wheel, under what was built. Many a setup.py leaves out most of its code."""
    members, stem = _read(wheel), wheel.name.partition("-")[0].lower()
    code, sources = _code_in(members), list_files(checkout).paths
    roots, place = _roots(code, set(sources)), f"_checkout_{stem}"
    for file in (checkout / path for path in sources if not path.startswith("build/")):
        if file.stat().st_size < _LARGEST_KEPT:
            members[f"{place}/{file.relative_to(checkout)}"] = (file.read_bytes(), file.stat().st_mode)
    for path in code:
        members[posixpath.join(place, roots[0], path)] = members.pop(path)
    members[f"_editable_{stem}.pth"] = _plain("".join(posixpath.join(place, root) + "\n" for root in roots))
    members[f"{_info_of(members)}/{AS_BUILT}"] = _plain("\n".join(code))
    _write(wheel, members)


def empty_wheel(name: str, version: str, folder: Path) -> Path:
    stem = f"{name.replace('-', '_')}-{version}"
    members = {
        f"{stem}.dist-info/METADATA": _plain(f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"),
        f"{stem}.dist-info/WHEEL": _plain("Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"),
    }
    folder.mkdir(exist_ok=True)
    _write(folder / f"{stem}-py3-none-any.whl", members)
    return folder / f"{stem}-py3-none-any.whl"


def _path_line(path: str) -> str:
    """Editors follow only a plain path, which Python would read in the locale's encoding."""
    is_plain = path.isascii() and path.isprintable() and path == path.rstrip()
    return path if is_plain else f"import os, sys; sys.path.append(os.fsdecode({os.fsencode(path)!a}))"


def _roots(code: Collection[str], sources: Collection[str]) -> list[str]:
    """Return the folders from which the wheel's modules are imported, as "" or "src"."""
    first_of_each = {_top(path): path for path in sorted(code, key=len) if path.endswith(".py")}
    roots: dict[str, None] = {}
    for path in first_of_each.values():
        found = [own for own in sources if f"/{own}".endswith(f"/{path}") and not own.startswith("build/")]
        roots.update({min(found, key=len)[: -len(path)].rstrip("/"): None} if found else {})
    has_src = any(path.startswith("src/") and path.endswith(".py") for path in sources)
    return list(roots) or (["", "src"] if has_src else [""])


def _code_in(members: Members) -> list[str]:
    return [path for path in members if not _top(path).endswith((".dist-info", ".data"))]


def _info_of(members: Members) -> str:
    return next(_top(path) for path in members if _top(path).endswith(".dist-info"))


def _top(path: str) -> str:
    return path.partition("/")[0]


def _plain(text: str) -> tuple[bytes, int]:
    return text.encode(), 0o100644


def _read(wheel: Path) -> Members:
    with zipfile.ZipFile(wheel) as archive:
        files = (info for info in archive.infolist() if not info.is_dir())
        return {info.filename: (archive.read(info), info.external_attr >> 16) for info in files}


def _write(wheel: Path, members: Members) -> None:
    record, rows = f"{_info_of(members)}/RECORD", io.StringIO()
    table = csv.writer(rows, lineterminator="\n")
    with zipfile.ZipFile(wheel, "w") as archive:
        for path, (content, mode) in members.items():
            if path != record:
                info = zipfile.ZipInfo(path)
                info.external_attr = mode << 16
                archive.writestr(info, content)
                digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
                table.writerow([path, f"sha256={digest}", len(content)])
        table.writerow([record, "", ""])
        archive.writestr(record, rows.getvalue())
