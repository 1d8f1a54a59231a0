"""Keeps a host's copy of a project in step with the controller's. What was made or edited on the host is never lost."""

from __future__ import annotations

import json
import os
import shutil
import tarfile
from pathlib import Path
from typing import Mapping

from ..common.files import write_atomically
from ..common.hashes import sha256_of

SENT = ".dlstack-sent.json"  # by path, the hash of each file as it was last sent


def state_of(path: Path) -> str | None:
    if path.is_symlink():
        return f"link to {os.readlink(path)}"
    return sha256_of(path) if path.is_file() else None


def last_sent(folder: str) -> dict[str, str]:
    """Return the hash that each file was sent with, but for those that have gone since."""
    try:
        sent: dict[str, str] = json.loads(Path(folder, SENT).read_text(encoding="utf-8"))
    except (OSError, ValueError):
        return {}
    return {path: digest for path, digest in sent.items() if os.path.lexists(Path(folder, path))}


def receive(folder: str, archive: str) -> list[str]:
    """Put in the files of an archive, whose first member is the new list. Return where the host's own were saved."""
    top, before, saved = Path(folder), last_sent(folder), []
    top.mkdir(parents=True, exist_ok=True)
    with tarfile.open(archive) as tar:
        members = iter(tar)
        listing = tar.extractfile(next(members))
        after: Mapping[str, str] = json.load(listing) if listing else {}
        for name in (name for name in before if name not in after and state_of(top / name) == before[name]):
            (top / name).unlink()
        for member in members:
            path = top / member.name
            if (path.is_dir() and not path.is_symlink()) or state_of(path) not in (
                None,
                before.get(member.name),
                after[member.name],
            ):
                saved.append(str(_moved_aside(path)))
            path.parent.mkdir(parents=True, exist_ok=True)
            _put(tar, member, path)
    write_atomically(top / SENT, json.dumps(after).encode())
    return saved


def _moved_aside(path: Path) -> Path:
    names = (path.with_name(f"{path.name}.host-{number}") for number in range(1, 10_000))
    return path.rename(next(name for name in names if not os.path.lexists(name)))


def _put(tar: tarfile.TarFile, member: tarfile.TarInfo, path: Path) -> None:
    new = path.with_name(f".{path.name}.new")
    new.unlink(missing_ok=True)
    content = None if member.issym() else tar.extractfile(member)
    if content:
        with new.open("wb") as file:
            shutil.copyfileobj(content, file)
        new.chmod(member.mode & 0o755 | 0o600)
    else:
        new.symlink_to(member.linkname)
    new.replace(path)
