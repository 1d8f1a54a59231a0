"""Writes a file of the system's."""

from __future__ import annotations

from pathlib import Path

HEADER = "# Written by dlstack.\n"


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file all at once. It keeps its mode, and a new one is readable by all whatever the umask."""
    for folder in reversed(path.parents):
        if not folder.exists():
            folder.mkdir()
            folder.chmod(0o755)
    # apt passes over names that end in a tilde.
    new = path.with_name(f"{path.name}.dlstack~")
    new.write_bytes(data)
    new.chmod(path.stat().st_mode & 0o7777 if path.is_file() else 0o644)
    new.replace(path)
