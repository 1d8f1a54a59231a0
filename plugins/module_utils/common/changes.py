"""What a task changes, or would change, in the form that Ansible shows under --diff."""

from __future__ import annotations

import hashlib
import os
from pathlib import Path

from .commands import redacted

_LARGEST_SHOWN = 100_000  # bytes


class Changes:
    """Holds the text of each subject before and after. A subject is a path, or words such as `packages`."""

    def __init__(self) -> None:
        self._texts: dict[str, tuple[str | None, str | None]] = {}

    def note(self, subject: str | Path, before: str | None, after: str | None) -> None:
        """None stands for what does not exist. A subject that changes twice keeps its first `before`."""
        if str(subject) in self._texts:
            before = self._texts[str(subject)][0]
        self._texts[str(subject)] = (before, after)

    def note_file(self, path: Path, after: str | None) -> None:
        """Note what is about to take the place of whatever is at `path`."""
        self.note(path, describe_path(path), after)

    def as_diff(self) -> list[dict[str, str]]:
        """Return the subjects that differ, with the passwords in their URLs masked."""
        return [
            {
                "before_header": _header(subject, before),
                "after_header": _header(subject, after),
                "before": redacted(before or ""),
                "after": redacted(after or ""),
            }
            for subject, (before, after) in self._texts.items()
            if before != after
        ]


def describe_path(path: Path) -> str | None:
    """Return a file's text, a line that describes anything else, or None if nothing is there."""
    if path.is_symlink():
        return describe_link(os.readlink(path))
    if path.is_dir():
        return "folder\n"
    if not path.is_file():
        return None
    size = path.stat().st_size
    return f"file of {size} bytes\n" if size > _LARGEST_SHOWN else describe_content(path.read_bytes())


def describe_content(data: bytes) -> str:
    if b"\0" in data:
        return f"binary file with the sha256 {hashlib.sha256(data).hexdigest()}\n"
    return data.decode(errors="replace")


def describe_link(target: str | Path) -> str:
    return f"link to {target}\n"


def _header(subject: str, text: str | None) -> str:
    return redacted(subject) if text is not None else f"{redacted(subject)} (absent)"
