"""Lists the gcloud commands that creating a VM would run, without asking the cloud."""

from __future__ import annotations

import shutil
from typing import NamedTuple

from .gcloud import Gcloud, configured
from .keys import login_name
from .order import Order
from .vm import DEFAULT_REGION, region_of


class Preview(NamedTuple):
    project: str | None
    wanted_zone: str  # or a region
    commands: list[list[str]]


def preview_create(order: Order) -> Preview:
    """Return the commands for an order. It works without gcloud, and then knows no default project or zone."""
    options = order.options
    project, wanted = options.project, options.zone
    if not (project and wanted) and shutil.which("gcloud"):
        default_project, default_zone = configured()
        project, wanted = project or default_project, wanted or default_zone
    wanted = wanted or DEFAULT_REGION
    zone = f"{wanted}-b" if wanted == region_of(wanted) else wanted  # Not every region has a zone -a.
    steps = [
        ["compute", "instances", "list"],
        order.zone_query(),
        order.arguments(zone, f"{login_name()}:PUBLIC_KEY dlstack"),
        ["compute", "project-info", "describe"],
        ["compute", "instances", "get-guest-attributes", options.name, f"--zone={zone}", "--query-path=hostkeys/"],
    ]
    return Preview(project, wanted, [Gcloud(project).command(step) for step in steps])
