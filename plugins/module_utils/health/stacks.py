"""Lists the stacks with which a user could burn."""

import os
import shutil

from ..facts.places import SHARED_HOME, absolute_home
from ..facts.stacks import stack_records

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Dict, List


def usable_stacks(home):
    # type: (str) -> List[Dict[str, Any]]
    """Return the user's own stacks, and then the shared ones."""
    return [
        {
            "name": name,
            "path": os.path.join(folder, "stacks", name, "current"),
            "versions": record.get("versions", {}),
            "proven": record.get("proven"),
        }
        for folder in sorted({absolute_home(home), SHARED_HOME}, key=SHARED_HOME.__eq__)
        for name, record in sorted(stack_records(folder).items())
        if record
    ]


def python_in(path):
    # type: (str) -> str
    """Return the program that a path stands for, which may be an environment's folder; "" if there is none."""
    path = os.path.expanduser(path)
    program = shutil.which(os.path.join(path, "bin/python") if os.path.isdir(path) else path)
    return os.path.abspath(program) if program else ""
