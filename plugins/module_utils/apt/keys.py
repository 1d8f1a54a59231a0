"""Picks a signing key out of an OpenPGP key file by its fingerprint. A bare host has no gpg to do it."""

from __future__ import annotations

import base64
import hashlib
import re
from typing import Iterator

from ..common.commands import StepFailed

_PUBLIC_KEY = 6
_ARMOURED = re.compile(rb"-----BEGIN PGP PUBLIC KEY BLOCK-----(.*?)-----END", re.DOTALL)


def keys_in(data: bytes) -> dict[str, bytes]:
    """Each key, with its subkeys and signatures and in binary form, by fingerprint. Empty if it is no key file."""
    keys: dict[str, bytes] = {}
    fingerprint = None
    try:
        for tag, body, packet in _packets(b"".join(map(_unarmoured, _ARMOURED.findall(data))) or data):
            if tag == _PUBLIC_KEY:
                # RFC 4880, section 12.2.
                fingerprint = hashlib.sha1(b"\x99" + len(body).to_bytes(2, "big") + body).hexdigest().upper()
            if fingerprint:
                keys[fingerprint] = keys.get(fingerprint, b"") + packet
    except (ValueError, IndexError, OverflowError):
        return {}
    return keys


def keyring(data: bytes, fingerprint: str | None, origin: str) -> bytes:
    """What apt is to trust: that key alone, or without a fingerprint all that the file holds."""
    keys = keys_in(data)
    if not keys:
        raise StepFailed(f"{origin} is not an OpenPGP key. It was not trusted.")
    if fingerprint and fingerprint.upper() not in keys:
        raise StepFailed(
            f"The key at {origin} has the fingerprint {', '.join(keys)}, not {fingerprint.upper()}. It was not trusted."
        )
    return keys[fingerprint.upper()] if fingerprint else b"".join(keys.values())


def _unarmoured(block: bytes) -> bytes:
    lines = (line.strip() for line in block.splitlines())
    return base64.b64decode(b"".join(line for line in lines if b":" not in line and not re.fullmatch(rb"=.{4}", line)))


def _packets(data: bytes) -> Iterator[tuple[int, bytes, bytes]]:
    """Tag, body and whole packet: RFC 4880, section 4.2."""
    while data:
        first = data[0]
        if not first & 0x80:
            raise ValueError("not a packet")
        if not first & 0x40:
            start = 1 + (1, 2, 4)[first & 3]
            tag, length = (first >> 2) & 0x0F, int.from_bytes(data[1:start], "big")
        elif data[1] < 192:
            tag, start, length = first & 0x3F, 2, data[1]
        elif data[1] < 224:
            tag, start, length = first & 0x3F, 3, ((data[1] - 192) << 8) + data[2] + 192
        else:
            tag, start, length = first & 0x3F, 6, int.from_bytes(data[2:6], "big")
        if len(data) < start + length:
            raise ValueError("cut short")
        yield tag, data[start : start + length], data[: start + length]
        data = data[start + length :]
