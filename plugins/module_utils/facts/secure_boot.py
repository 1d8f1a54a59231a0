"""Reads whether Secure Boot is on, and whether the firmware trusts the key that DKMS signs with."""

import os
import re

from .commands import attempt
from .files import find, on_host, read, read_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import List, Optional, Sequence

    from ...plugin_utils.model.facts import SigningKey

# A private key and its certificate. Ubuntu's DKMS takes the shim's by default, and others their own.
DKMS_KEY = ("/var/lib/dkms/mok.key", "/var/lib/dkms/mok.pub")
SHIM_KEY = ("/var/lib/shim-signed/mok/MOK.priv", "/var/lib/shim-signed/mok/MOK.der")
_USUAL_CERTIFICATES = (DKMS_KEY[1], SHIM_KEY[1])
_SHIMS_LISTS = ("sys/firmware/efi/mok-variables/MokListRT", "sys/firmware/efi/efivars/MokListRT*")
_TRUST_LISTS = _SHIMS_LISTS + ("sys/firmware/efi/efivars/db-*",)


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


def dkms_setting(root, name):
    # type: (str, str) -> Optional[str]
    settings = "\n".join(map(read, find(root, "etc/dkms/framework.conf", "etc/dkms/framework.conf.d/*.conf")))
    values = re.findall(r"^\s*" + name + r"=[\"']?([^\"'\s]+)", settings, re.MULTILINE)
    return str(values[-1]) if values else None


def certificates(root):
    # type: (str) -> List[str]
    """Return the paths of the certificates that DKMS may sign with: the configured one, or else the usual ones."""
    configured = dkms_setting(root, "mok_certificate")
    paths = [os.path.join(root, path.lstrip("/")) for path in ([configured] if configured else _USUAL_CERTIFICATES)]
    return [path for path in paths if os.path.isfile(path) and os.path.getsize(path)]


def is_enrolled(root, certificate):
    # type: (str, str) -> bool
    """Tell whether the firmware's lists hold the certificate in this file. This needs root."""
    return _is_listed(root, certificate, _TRUST_LISTS)


def is_queued(root, certificate):
    # type: (str, str) -> bool
    """Tell whether the next boot will offer to enrol the certificate in this file."""
    return _is_listed(root, certificate, ["sys/firmware/efi/efivars/MokNew-*"])


def _is_listed(root, certificate, lists):
    # type: (str, str, Sequence[str]) -> bool
    content = read_bytes(certificate)
    return bool(content and content in b"".join(read_bytes(path) or b"" for path in find(root, *lists)))


def signing_key(root="/"):
    # type: (str) -> SigningKey
    """Return whether the firmware trusts a key of DKMS's, and whether one could be enrolled. This needs root."""
    return {
        "enrolled": any(is_enrolled(root, path) for path in certificates(root)),
        "has_shim": bool(find(root, *_SHIMS_LISTS)),
    }


def untrusted_certificates(root):
    # type: (str) -> List[str]
    """Return those of DKMS's certificates that mokutil says are not enrolled. This needs no root."""
    # Where both usual ones are there, the system is Ubuntu, whose DKMS signs with the shim's.
    paths = certificates(root)[::-1]
    return [on_host(path, root) for path in paths if "is not enrolled" in attempt(["mokutil", "--test-key", path])[1]]
