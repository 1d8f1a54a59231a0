"""Joins the certificate authorities that the user's settings name into one file, as each tool takes only one."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from pathlib import Path

from ...module_utils.common.file_locks import locked


def joined_ca_bundle(bundles: Iterable[str], cache: Path) -> str | None:
    """Return the path of a file in `cache` that holds all of `bundles`, or None if they hold nothing."""
    content = b"\n".join(dict.fromkeys(Path(path).read_bytes() for path in bundles))
    if not content:
        return None
    path = cache / "ca" / hashlib.sha256(content).hexdigest()[:16] / "ca.pem"
    with locked(cache / "ca.lock"):
        if not path.exists() or path.read_bytes() != content:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
    return str(path)
