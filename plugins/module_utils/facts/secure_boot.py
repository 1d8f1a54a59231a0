"""Reads whether Secure Boot is on, and whether the firmware trusts the key that DKMS signs with."""

import os
import re

from .commands import attempt
from .files import find, on_host, read, read_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import List

    from ...plugin_utils.model.facts import SigningKey

_USUAL_CERTIFICATES = ("/var/lib/dkms/mok.pub", "/var/lib/shim-signed/mok/MOK.der")
_TRUST_LISTS = (
    "sys/firmware/efi/mok-variables/MokListRT",
    "sys/firmware/efi/efivars/MokListRT*",
    "sys/firmware/efi/efivars/db-*",
)


def is_enforced(root):
    # type: (str) -> bool
    """Tell whether the kernel refuses unsigned modules."""
    # The shim can be told to stop checking, with Secure Boot left on.
    return _efi_flag(root, "SecureBoot") and not _efi_flag(root, "MokSBStateRT")


def _efi_flag(root, name):
    # type: (str, str) -> bool
    # Four bytes of attributes come before the value.
    files = find(root, "sys/firmware/efi/efivars/{}-*".format(name))
    return any((read_bytes(path) or b"")[4:] == b"\x01" for path in files)


def certificates(root):
    # type: (str) -> List[str]
    """Return the paths of the certificates that DKMS may sign with: the configured one, or else the usual ones."""
    settings = "\n".join(map(read, find(root, "etc/dkms/framework.conf", "etc/dkms/framework.conf.d/*.conf")))
    configured = re.findall(r"^\s*mok_certificate=[\"']?([^\"'\s]+)", settings, re.MULTILINE)
    paths = [os.path.join(root, path.lstrip("/")) for path in configured[-1:] or _USUAL_CERTIFICATES]
    return [path for path in paths if os.path.isfile(path) and os.path.getsize(path)]


def signing_key(root="/"):
    # type: (str) -> SigningKey
    """Return DKMS's certificate, and whether the firmware's lists hold it. This needs root."""
    paths = certificates(root)
    trusted = b"".join(read_bytes(path) or b"" for path in find(root, *_TRUST_LISTS))
    enrolled = any(content and content in trusted for content in map(read_bytes, paths))
    return {"certificate": on_host(paths[0], root) if paths else None, "enrolled": enrolled}


def untrusted_certificates(root):
    # type: (str) -> List[str]
    """Return those of DKMS's certificates that mokutil says are not enrolled. This needs no root."""
    # Where both usual ones are there, the system is Ubuntu, whose DKMS signs with the shim's.
    paths = certificates(root)[::-1]
    return [on_host(path, root) for path in paths if "is not enrolled" in attempt(["mokutil", "--test-key", path])[1]]
