"""Reads how an installed driver is looked after, and what it waits for."""

import re

from .files import exists, find, read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...plugin_utils.model.facts import DriverUpkeep

# Files that say that a step is owed. The second lapses at the next boot, which is that step.
AWAITS_ENROLMENT = "var/lib/dlstack/awaits-enrolment"
AWAITS_RELOAD = "run/dlstack/awaits-reload"
_UNIT = "nvidia-persistenced.service"
_UNIT_FOLDERS = ("etc/systemd/system", "usr/lib/systemd/system", "lib/systemd/system")


def driver_upkeep(root):
    # type: (str) -> DriverUpkeep
    return {
        "dkms": bool(find(root, "var/lib/dkms/nvidia*/[0-9][0-9][0-9].*/source")),
        "desktop": bool(find(root, "usr/lib/*-linux-gnu/libGLX_nvidia.so.0")),
        "has_persistence_daemon": bool(find(root, "usr/bin/nvidia-persistenced", "usr/local/bin/nvidia-persistenced")),
        "persistence": persistence_is_enabled(root),
        "awaits_enrolment": exists(root, AWAITS_ENROLMENT),
        "awaits_reload": exists(root, AWAITS_RELOAD),
    }


def persistence_is_enabled(root):
    # type: (str) -> bool
    """Tell whether a boot starts the daemon in persistence mode. Ubuntu's own unit starts it with that mode off."""
    units = find(root, *(folder + "/" + _UNIT for folder in _UNIT_FOLDERS))
    files = units[:1] + find(root, "etc/systemd/system/" + _UNIT + ".d/*.conf")
    commands = re.findall(r"^ExecStart=(.+)", "\n".join(map(read, files)), re.MULTILINE)
    is_wanted = bool(find(root, "etc/systemd/system/*.wants/" + _UNIT))
    return is_wanted and bool(commands) and "--no-persistence-mode" not in commands[-1]
