"""Picks the signing key that apt is to trust out of a key file."""

from __future__ import annotations

from ..common.commands import StepFailed
from ..facts.openpgp import keys_in


def keyring(data: bytes, fingerprint: str | None, origin: str) -> bytes:
    """Return the key with that fingerprint in binary form, or without a fingerprint all that the file holds."""
    keys = keys_in(data)
    if not keys:
        raise StepFailed(f"{origin} is not an OpenPGP key. It was not trusted.")
    if not fingerprint:
        return b"".join(keys.values())
    wanted = fingerprint.upper()
    if wanted not in keys:
        raise StepFailed(
            f"The key at {origin} has the fingerprint {', '.join(keys)}, not {wanted}. It was not trusted."
        )
    return keys[wanted]
