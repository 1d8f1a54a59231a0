"""Frees a wheel from the generation that built it, so that it serves any stack."""

from __future__ import annotations

import base64
import hashlib
import os
import re
import zipfile
from pathlib import Path

_DEPTH_OF_SITE_PACKAGES = 3


def relocate_wheel(wheel: Path, generation: Path) -> None:
    """Make each library look for others relative to itself. conda's compilers write the generation's own lib/."""
    new = wheel.with_suffix(".new")
    digests = {}
    with zipfile.ZipFile(wheel) as old, zipfile.ZipFile(new, "w") as changed:
        for info in sorted(old.infolist(), key=lambda info: info.filename.endswith(".dist-info/RECORD")):
            content = old.read(info)
            if content.startswith(b"\x7fELF"):
                content = _relative(content, generation, info.filename.count("/"))
                digests[info.filename] = (
                    base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
                )
            elif info.filename.endswith(".dist-info/RECORD"):
                content = "".join(_with_digest(row, digests) for row in content.decode().splitlines(True)).encode()
            changed.writestr(info, content)
    new.replace(wheel)


def _relative(library: bytes, generation: Path, depth: int) -> bytes:
    """Replace the path in place, padded with slashes, as nothing in the file may move."""
    own = os.fsencode(generation)
    relative = b"$ORIGIN" + b"/.." * (depth + _DEPTH_OF_SITE_PACKAGES)
    if len(relative) > len(own):
        return library
    in_a_search_path = rb"(?<=[\0:])" + re.escape(own) + rb"(?=/[\w./-]*lib(64)?[\0:])"
    return re.sub(in_a_search_path, lambda _: relative.ljust(len(own), b"/"), library)


def _with_digest(row: str, digests: dict[str, str]) -> str:
    path, _, rest = row.partition(",sha256=")
    return f"{path},sha256={digests[path]},{rest.partition(',')[2]}" if path in digests else row
