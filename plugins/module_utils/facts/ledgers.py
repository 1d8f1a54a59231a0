"""Reads the ledgers of the system layers, and compares them with the host."""

import hashlib
import os
import re

from .files import find, read_bytes, read_json
from .layer_versions import held_versions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Container, Dict

    from ...plugin_utils.model.facts import LedgerState

FOLDER = "var/lib/dlstack"


def ledgers(root, installed):
    # type: (str, Container[str]) -> Dict[str, LedgerState]
    """Return the state of each layer that dlstack has worked on. `installed` holds the names of dpkg's packages."""
    found = {}  # type: Dict[str, LedgerState]
    for path in find(root, FOLDER + "/*.json"):
        name, ledger = os.path.splitext(os.path.basename(path))[0], read_json(path)
        try:
            found[name] = {
                "layer": ledger["layer"],
                "intact": _is_intact(ledger, root, installed),
                "versions": sorted(held_versions(name, ledger)),
            }
            if ledger.get("marks", {}).get("adopted"):
                found[name]["adopted"] = True
        except (ValueError, KeyError, TypeError):
            found[name] = {"layer": None, "intact": False, "versions": []}
    return found


def _is_intact(ledger, root, installed):
    # type: (Dict[str, Any], str, Container[str]) -> bool
    """Tell whether all that a ledger lists is still as it was made."""
    sums = {path: hashlib.sha256(read_bytes(root + path) or b"").hexdigest() for path in ledger["files"]}
    links = {path: os.readlink(root + path) for path in ledger["links"] if os.path.islink(root + path)}
    has_claims = all(os.path.lexists(root + path) for path in ledger["claims"])
    # A kernel's headers leave with the kernel.
    has_packages = all(name in installed for name in ledger["wanted"] if not re.match(r"linux-headers-\d", name))
    return sums == ledger["files"] and links == ledger["links"] and has_claims and has_packages
