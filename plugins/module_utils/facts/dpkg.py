"""Reads dpkg's database."""

import re

from .files import read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Dict

_FIELD = re.compile(r"^(Package|Status|Architecture|Version|Depends|Pre-Depends|Provides): (.*)", re.MULTILINE)
_ABSENT = ("", "not-installed", "config-files")
_UNFINISHED = ("half-installed", "half-configured", "unpacked")


def packages(root):
    # type: (str) -> Dict[str, Dict[str, str]]
    """Return by name the fields of each package that is there, even in part. `State` is the last word of `Status`.

    A package of a foreign architecture is named as apt names it, such as libcuda1:i386.
    """
    stanzas = [dict(_FIELD.findall(stanza)) for stanza in read(root, "var/lib/dpkg/status").split("\n\n")]
    # The native architecture is that of dpkg itself.
    native = next((fields.get("Architecture") for fields in stanzas if fields.get("Package") == "dpkg"), None)
    found = {}
    for fields in stanzas:
        state = fields.get("Status", "").rpartition(" ")[2]
        if state in _ABSENT or "Package" not in fields:
            continue
        name, architecture = fields["Package"], fields.get("Architecture", "all")
        if native and architecture not in (native, "all"):
            name += ":" + architecture
        found[name] = dict(fields, State=state, Version=fields.get("Version", ""))
    return found


def installed_versions(root):
    # type: (str) -> Dict[str, str]
    """Return the version of each package that is installed in full."""
    return {name: fields["Version"] for name, fields in packages(root).items() if fields["State"] == "installed"}


def unfinished(root):
    # type: (str) -> Dict[str, str]
    """Return the state of each package that dpkg left half way."""
    return {name: fields["State"] for name, fields in packages(root).items() if fields["State"] in _UNFINISHED}
