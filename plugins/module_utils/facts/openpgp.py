"""Reads OpenPGP key files, armoured or binary. A bare host has no gpg to do it. Sections are those of RFC 4880."""

import base64
import hashlib
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Dict, Iterator, List, Tuple

_PUBLIC_KEY = 6
_PUBLIC_SUBKEY = 14
_ARMOURED = re.compile(rb"-----BEGIN PGP PUBLIC KEY BLOCK-----(.*?)-----END", re.DOTALL)


def keys_in(data):
    # type: (bytes) -> Dict[str, bytes]
    """Return by fingerprint each key in binary form, with its subkeys and signatures. Empty if it is no key file."""
    keys = {}  # type: Dict[str, bytes]
    fingerprint = None
    for tag, body, packet in _packets(data):
        if tag == _PUBLIC_KEY:
            fingerprint = _fingerprint(body)
        if fingerprint:
            keys[fingerprint] = keys.get(fingerprint, b"") + packet
    return keys


def key_ids(data):
    # type: (bytes) -> List[str]
    """Return the long id of each key and subkey, as apt names them after NO_PUBKEY."""
    return sorted({_fingerprint(body)[-16:] for tag, body, _ in _packets(data) if tag in (_PUBLIC_KEY, _PUBLIC_SUBKEY)})


def _fingerprint(body):
    # type: (bytes) -> str
    """Return the fingerprint of a key packet's body (section 12.2)."""
    return hashlib.sha1(b"\x99" + len(body).to_bytes(2, "big") + body).hexdigest().upper()


def _packets(data):
    # type: (bytes) -> List[Tuple[int, bytes, bytes]]
    """Return the tag, the body and the whole of each packet; nothing if any is damaged."""
    try:
        return list(_split(b"".join(map(_unarmoured, _ARMOURED.findall(data))) or data))
    except (ValueError, IndexError):
        return []


def _unarmoured(block):
    # type: (bytes) -> bytes
    """Decode an armoured block, leaving out its headers and its checksum (section 6.2)."""
    lines = (line.strip() for line in block.splitlines())
    return base64.b64decode(b"".join(line for line in lines if b":" not in line and not re.fullmatch(rb"=.{4}", line)))


def _split(data):
    # type: (bytes) -> Iterator[Tuple[int, bytes, bytes]]
    while data:
        tag, start, length = _header(data)
        if len(data) < start + length:
            raise ValueError("cut short")
        if tag in (_PUBLIC_KEY, _PUBLIC_SUBKEY) and length > 0xFFFF:
            raise ValueError("too long for a key")
        yield tag, data[start : start + length], data[: start + length]
        data = data[start + length :]


def _header(data):
    # type: (bytes) -> Tuple[int, int, int]
    """Return the first packet's tag, where its body starts, and the body's length (section 4.2)."""
    first = data[0]
    if not first & 0x80:
        raise ValueError("not a packet")
    is_old_format = not first & 0x40
    if is_old_format:
        start = 1 + (1, 2, 4)[first & 3]
        return (first >> 2) & 0x0F, start, int.from_bytes(data[1:start], "big")
    tag = first & 0x3F
    if data[1] < 192:
        return tag, 2, data[1]
    if data[1] < 224:
        return tag, 3, ((data[1] - 192) << 8) + data[2] + 192
    return tag, 6, int.from_bytes(data[2:6], "big")
