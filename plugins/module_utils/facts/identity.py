"""Reads the names that a report must leave out."""

import getpass
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...plugin_utils.model.diagnosis import Identity


def identity():
    # type: () -> Identity
    try:
        user = getpass.getuser()
    except (KeyError, OSError):
        user = ""
    return {"user": user, "home": os.path.expanduser("~"), "hostname": os.uname().nodename}
