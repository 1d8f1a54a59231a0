"""Reads the state of apt for the doctor: its sources and their keys, its complaints, and who holds its locks."""

import os
import re

from . import apt_sources, dpkg
from .commands import attempt
from .files import exists, find, on_host, read, read_bytes
from .openpgp import key_ids

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import List, Optional

    from ...plugin_utils.model.host_details import AptEntry, AptState

_LOCKS = ("var/lib/dpkg/lock-frontend", "var/lib/dpkg/lock", "var/lib/apt/lists/lock")
_TRUSTED_BY_ALL = ("etc/apt/trusted.gpg", "etc/apt/trusted.gpg.d/*.gpg", "etc/apt/trusted.gpg.d/*.asc")
_CREDENTIALS = re.compile(r"(?<=://)[^/\s]*@")


def apt_state(root):
    # type: (str) -> Optional[AptState]
    """Return the state of apt, or None on a system without it."""
    if not exists(root, "etc/apt"):
        return None
    files = apt_sources.list_files(os.path.join(root, "etc/apt"))
    return {
        "entries": [entry for path in files for entry in _entries_in(path, root)],
        "complaints": complaints(root),
        "unfinished": dpkg.unfinished(root),
        "lock": lock_holder(root),
    }


def _entries_in(path, root):
    # type: (str, str) -> List[AptEntry]
    text = (read_bytes(path) or b"").decode("utf-8", "replace").replace("\r\n", "\n")
    entries = []  # type: List[AptEntry]
    for block in apt_sources.blocks(text, apt_sources.is_deb822(path)):
        # A stanza of both `deb` and `deb-src` counts once.
        for source in (source for source in block.sources if source.kind == block.sources[0].kind):
            options = dict(source.options)
            signed_by = options.get("signed-by", "").strip()
            entries.append(
                {
                    "file": on_host(path, root),
                    "lines": [block.first_line, block.last_line],
                    "uri": _CREDENTIALS.sub("", source.url).rstrip("/"),
                    "suite": source.suite,
                    "components": list(source.components),
                    "signed_by": signed_by,
                    "trusted": options.get("trusted") == "yes",
                    "keys": accepted_keys(signed_by, root) if "/compute/" in source.url else None,
                }
            )
    return entries


def accepted_keys(signed_by, root):
    # type: (str, str) -> Optional[List[str]]
    """Return the ids of the keys that apt accepts for an entry, or None if a keyring may not be read."""
    if "BEGIN PGP" in signed_by:
        return key_ids(signed_by.encode())
    named = [os.path.join(root, name[1:]) for name in re.split(r"[,\s]+", signed_by) if name.startswith("/")]
    keyrings = [read_bytes(path) for path in named or find(root, *_TRUSTED_BY_ALL) if os.path.exists(path)]
    if None in keyrings:
        return None
    return [key for keyring in keyrings for key in key_ids(keyring or b"")]


def complaints(root):
    # type: (str) -> List[str]
    """Return the errors that apt itself finds in its sources."""
    # This verb reads neither the network nor the package lists.
    command = ["apt-get", "indextargets", "--no-release-info", "--format", ""]
    command += ["-o", "Dir=" + root, "-o", "Dir::Cache::pkgcache=", "-o", "Dir::Cache::srcpkgcache="]
    _, printed = attempt(command, variables={"LC_ALL": "C"})
    lines = printed.replace(root.rstrip("/") + "/etc/apt", "/etc/apt").splitlines()
    return [_CREDENTIALS.sub("", line) for line in lines if line.startswith("E: ")]


def lock_holder(root):
    # type: (str) -> Optional[str]
    """Return a sentence on the process that holds a lock of apt or dpkg, or None if none does."""
    held = re.findall(r"WRITE +(\d+) +([0-9a-f]+):([0-9a-f]+):(\d+) ", read(root, "proc/locks"))
    for path in find(root, *_LOCKS):
        status = os.stat(path)
        for pid, major, minor, inode in held:
            if (os.makedev(int(major, 16), int(minor, 16)), int(inode)) == (status.st_dev, status.st_ino):
                return "{} is held by process {} ({})".format(on_host(path, root), pid, read(root, "proc", pid, "comm"))
    return None
