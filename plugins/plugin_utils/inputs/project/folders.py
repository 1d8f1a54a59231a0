"""Describes the packages that are built from a project's folders."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version

from ....module_utils.common.hashes import key_of, sha256_of
from ....module_utils.projects.files import list_files
from ...model.catalog import Catalog
from ...model.project import Folder
from ..requirement_lines import ListedFolder
from .package_files import PACKAGE_FILES, source_tree

_COMPILED = (".c", ".cc", ".cpp", ".cxx", ".cu", ".h", ".hpp", ".cuh", ".pyx", ".pxd", ".rs")


def described(folders: Iterable[ListedFolder], root: Path, catalog: Catalog) -> tuple[Folder, ...]:
    """Return them in the order of their builds. The project itself comes last."""
    return tuple(_folder(own, root, catalog) for own in sorted(folders, key=lambda own: own.path == root))


def sources_hash(folders: Sequence[Folder], root: Path) -> str:
    """Return a hash that changes when one of the folders has to be built again. An editable one's Python is live."""
    hashes = []
    for folder in folders:
        top = root / folder["path"]
        ends = (*(_COMPILED if folder["compiles"] else ()), *(() if folder["editable"] else (".py",)))
        paths = [path for path in list_files(top).paths if path.endswith(ends)] if ends else []
        files = [top / path for path in (*PACKAGE_FILES, *paths) if not path.startswith("build/")]
        hashes += [sha256_of(file) for file in files if os.access(file, os.R_OK)]
    return key_of(hashes)


def _folder(listed: ListedFolder, root: Path, catalog: Catalog) -> Folder:
    tree = source_tree(listed.path, with_suffixes=True)
    frameworks = (known.name for known in catalog.frameworks.values() if known.has_extensions)
    try:
        version = str(Version(tree.version or "0"))
    except InvalidVersion:
        version = "0"
    return {
        "path": os.path.relpath(listed.path, root),
        "name": tree.name or canonicalize_name(plain_name(listed.path.name)),
        "version": version,
        "editable": listed.editable,
        "build_requires": tree.build_requires,
        "against": next((name for name in frameworks if tree.use_of(name)), None),
        "compiles": tree.compiler,
    }


def plain_name(typed: str) -> str:
    """Return a name that a stack or a package may have."""
    plain = "".join(letter if letter.isascii() and (letter.isalnum() or letter in "._") else "-" for letter in typed)
    return "-".join(filter(None, plain.split("-")))[:55].strip("._-") or "project"
