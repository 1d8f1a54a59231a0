"""The programs that hold a GPU without being a job."""

from __future__ import annotations

import re
from typing import Any

from ..model.errors import BadInput
from ..model.facts import KnownGpuUsers
from ..model.values import texts
from .load import FOLDER
from .shipped import read_shipped

STOP_SERVICES = "nvidia_driver_stop_services"


def known_gpu_users(own_services: Any = None) -> KnownGpuUsers:
    """Return the catalog's, with the services that the user lists in nvidia_driver_stop_services."""
    own = [name for item in texts(own_services, STOP_SERVICES) for name in item.replace(",", " ").split()]
    for name in own:
        if not re.fullmatch(r"\w[\w.@:*-]*", name, re.ASCII):
            raise BadInput(f"{name!r} in {STOP_SERVICES} is not the name of a systemd service.")
    entries = read_shipped(FOLDER / "gpu_users.yml")["gpu_users"]
    known = {kind: [*entry["names"], *entry["unconfirmed"]] for kind, entry in entries.items()}
    return {
        "services": [*known["services"], *(name.removesuffix(".service") for name in own)],
        "daemons": known["daemons"],
        "display_servers": [*known["display_servers"], *known["desktop_programs"]],
    }
