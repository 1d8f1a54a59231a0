"""Reads whether this process may be trusted with the shared home, and that home with it."""

import os

from .places import SHARED_HOME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Dict


def shared_home_access():
    # type: () -> Dict[str, bool]
    """Root runs the programs there, so the home may be only root's, or the administrator's who is using sudo."""
    owner = os.stat(SHARED_HOME).st_uid if os.path.exists(SHARED_HOME) else 0
    return {"is_root": os.geteuid() == 0, "is_anothers": str(owner) not in ("0", os.environ.get("SUDO_UID"))}
