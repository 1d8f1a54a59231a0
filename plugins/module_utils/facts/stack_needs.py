"""Reads what the Python packages of a stack require."""

import os
import re
from email.parser import HeaderParser

from .files import find, read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Dict, List


def stack_needs(home, name):
    # type: (str, str) -> Dict[str, List[str]]
    """Return the requirements of each package that came from an index, under the key NAME==VERSION."""
    found = {}
    for info in find(os.path.join(home, "stacks", name, "current"), "lib/python3.*/site-packages/*.dist-info"):
        headers = HeaderParser().parsestr(read(info, "METADATA").partition("\n\n")[0])
        if headers["Name"] and not os.path.exists(os.path.join(info, "direct_url.json")):
            key = "{}=={}".format(re.sub(r"[-_.]+", "-", headers["Name"]).lower(), headers["Version"])
            found[key] = [" ".join(line.split()) for line in headers.get_all("Requires-Dist", [])]
    return found
