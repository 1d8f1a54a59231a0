"""Reads what the kernel has logged of the driver since the boot."""

import re
from collections import OrderedDict

from .commands import output

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Dict, List, Optional, Tuple

    from ...plugin_utils.model.gpu_facts import Xid

_ABOUT_THE_DRIVER = re.compile(r"NVRM|nvidia|nouveau|nova|Lockdown|PKCS#7|Loading of", re.IGNORECASE)
_XID = re.compile(r"NVRM: Xid \((?:PCI:)?([0-9a-fA-F]+:[0-9a-fA-F]+:[0-9a-fA-F]+)[^)]*\): (\d+),")
_MOST_LINES, _MOST_CHARACTERS = 300, 300


def kernel_log():
    # type: () -> Tuple[Optional[str], List[Xid]]
    """Return the last lines about the driver, or None if this user may not read them, and all Xid errors apart."""
    log = output("dmesg") or output("journalctl", "--dmesg", "--boot", "--quiet", "--no-pager", "--output=cat")
    if not log:
        return None, []
    lines = [line for line in log.splitlines() if _ABOUT_THE_DRIVER.search(line)]
    return "\n".join([line for line in lines if not _XID.search(line)][-_MOST_LINES:]), xids_in(lines)


def xids_in(lines):
    # type: (List[str]) -> List[Xid]
    """Count each GPU's errors by their number, so that one program's thousands cannot hide another error."""
    found = OrderedDict()  # type: Dict[Tuple[str, int], Xid]
    for line in lines:
        match = _XID.search(line)
        if match:
            address, code = match.group(1).lower() + ".0", int(match.group(2))
            xid = found.setdefault((address, code), {"address": address, "code": code, "count": 0, "line": ""})
            xid["count"] += 1
            xid["line"] = line[match.start() :][:_MOST_CHARACTERS]
    return list(found.values())
