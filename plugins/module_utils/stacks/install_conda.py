"""Makes a generation's prefix from a lock's conda packages: an explicit list, with no resolution."""

from __future__ import annotations

import os
import re
import shutil
import time
from pathlib import Path
from typing import TYPE_CHECKING, Sequence

from ..common.commands import StepFailed, may_be_the_cache, redacted
from ..common.file_locks import locked
from ..common.hashes import sha256_of
from .host_tools import HostTools, download
from .integrity import damaged_files, file_lists
from .manifest import conda_records

if TYPE_CHECKING:
    from ...plugin_utils.model.stack import CondaPackage

_PAUSE = 5


def install_conda(generation: Path, rows: Sequence[CondaPackage], tools: HostTools) -> list[str]:
    """Make the prefix, and return the files that differ from their package's own list even when freshly unpacked."""
    names = [row["name"] for row in rows]
    explicit = tools.scratch_file("conda.txt", ["@EXPLICIT", *(f"{_url(row, tools)}#{row['sha256']}" for row in rows)])
    with locked(tools.installer_cache / "conda.lock"):
        try:
            _create(generation, explicit, tools)
        except StepFailed as error:
            if "Could not resolve host" in error.output:
                time.sleep(_PAUSE)  # The wheels are being fetched meanwhile, and a busy name server drops questions.
            elif may_be_the_cache(str(error)):
                shutil.rmtree(tools.installer_cache / "conda", ignore_errors=True)
            else:
                raise
            _create(generation, explicit, tools)
        damage = damaged_files(generation, file_lists(generation, names, ()))
        if damage:
            records = conda_records(generation)
            for name in damage:
                shutil.rmtree(records[name]["extracted_package_dir"], ignore_errors=True)
            _create(generation, explicit, tools)
            damage = damaged_files(generation, file_lists(generation, names, ()))
    return [path for paths in damage.values() for path in paths]


def cache_conda_packages(generation: Path, rows: Sequence[CondaPackage], tools: HostTools) -> bool:
    """Keep the packages that micromamba downloaded. Return whether the user's cache lacked any."""
    missing = [row for row in rows if not tools.cache.find(_cache_key(row))] if tools.cache else []
    records = conda_records(generation) if missing else {}
    for row in missing:
        unpacked = records.get(row["name"], {}).get("extracted_package_dir")
        file = Path(unpacked).with_name(Path(row["file"]).name) if unpacked else None
        if not file or not file.exists() or sha256_of(file) != row["sha256"]:
            file = download(f"{tools.channel}/{row['file']}", row["sha256"], tools)
        tools.cache.keep(_cache_key(row), file)
    return bool(missing)


def _cache_key(row: CondaPackage) -> str:
    return f"conda/{row['name']}-{row['version']}-{row['sha256'][:16]}"


def _url(row: CondaPackage, tools: HostTools) -> str:
    """Return where micromamba is to get a package: from the user's cache if it is there, else from the channel."""
    kept = tools.cache.find(_cache_key(row))
    if not kept:
        return f"{tools.channel}/{row['file']}"
    # micromamba wants a channel's layout, and files its cache by the channel's address.
    link = tools.installer_cache / "archived" / row["file"]
    link.parent.mkdir(parents=True, exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(kept)
    return link.as_uri()


def _create(generation: Path, explicit: Path, tools: HostTools) -> None:
    shutil.rmtree(generation, ignore_errors=True)
    root = tools.installer_cache / "conda"
    for folder in (generation.parent, root):
        folder.mkdir(parents=True, exist_ok=True)
    tools.shell.run(
        [
            tools.programs / "micromamba",
            "create",
            "--yes",
            "--no-rc",
            "--no-pyc",
            "--prefix",
            generation,
            "--file",
            explicit,
        ],
        # Under the user's own HOME it would register the prefix with their conda.
        HOME=str(root),
        XDG_CACHE_HOME=str(root),
        NETRC=tools.shell.env.get("NETRC", os.path.expanduser("~/.netrc")),
        MAMBA_ROOT_PREFIX=str(root),
    )
    _forget_logins(generation, tools.channel or "")


def _forget_logins(generation: Path, channel: str) -> None:
    """micromamba records each package's address, and others may be able to read a stack."""
    for record in generation.glob("conda-meta/*") if redacted(channel) != channel else ():
        text = re.sub(r"\w+://\S+", lambda address: redacted(address[0]), record.read_text(encoding="utf-8"))
        record.write_text(text, encoding="utf-8")
