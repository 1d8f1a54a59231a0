"""Looks into the user's own downloads, before any of them goes to a host."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, BinaryIO

from ...module_utils.common.hashes import sha256_of

_DEB, _MEMBER_HEADER = b"!<arch>\n", 60
_COMPRESSED = (b"\x1f\x8b", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd")


def faults(spec: Mapping[str, Any]) -> Iterator[str]:
    """Say what is wrong with each file that a layer of CUDA, cuDNN or TensorRT would copy to the host."""
    checksums = {file.get("path"): file.get("sha256") for file in spec["payload"]}
    for upload in spec["uploads"]:
        path = Path(upload["from"])
        try:
            fault = _fault(path, Path(upload["to"]).name, checksums.get(upload["to"]))
        except OSError as error:
            yield f"{path} cannot be read: {error.strerror}."
            continue
        if fault:
            yield f"{path} {fault}. Download it again."


def _fault(path: Path, name: str, sha256: str | None) -> str | None:
    with path.open("rb") as file:
        start = file.read(512)
        if not start:
            return "is empty"
        if start.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
            return "is a web page, as NVIDIA's site sends to anyone who is not logged in"
        if name.endswith(".deb"):
            return "is not a Debian package" if not start.startswith(_DEB) else _cut_short(file)
    if name.startswith("cuda_") and not start.startswith(b"#!"):
        return "is not a runfile"
    if not name.startswith("cuda_") and not start.startswith(_COMPRESSED) and start[257:262] != b"ustar":
        return "is not a tarball"
    if sha256 and (found := sha256_of(path)) != sha256:
        return f"has the sha256 {found}, not {sha256}"
    return None


def _cut_short(deb: BinaryIO) -> str | None:
    """Each member of the archive states its size, and the data comes last."""
    end, place, member = deb.seek(0, os.SEEK_END), len(_DEB), b""
    while place < end and not member.startswith(b"data"):
        deb.seek(place + place % 2)
        member = deb.read(_MEMBER_HEADER)
        size = member[48:58].strip()
        place = deb.tell() + int(size) if size.isdigit() else end + 1
    return None if place <= end and member.startswith(b"data") else "is cut short"
