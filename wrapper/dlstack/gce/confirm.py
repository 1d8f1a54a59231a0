"""Shows what VM is about to be created, and asks the user."""

from __future__ import annotations

import sys
from collections.abc import Iterator

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api


def order_lines(order: api.Order, project: str | None, zone: str, region: str) -> Iterator[str]:
    options, plan = order.options, order.plan
    gpus = f"{order.count} x {order.offer.name}" if order.count else "no GPU"
    zones = "in any of its zones" if zone == region else f"or else another zone of {region}"
    stops = (
        f"itself {api.vm_duration(order.stop_after)} after each start" if order.stop_after else "only when you stop it"
    )
    layers = dict(plan["system"])
    if driver := plan["driver"]["version"]:
        layers = {"driver": driver, **layers}
    rows = [
        ("Machine", f"{order.machine_type}, {gpus}"),
        ("Price", "Spot: cheaper, and Google may stop it at any time" if options.spot else "on demand"),
        ("Where", f"{project or 'your project'}, {zone}, {zones}"),
        ("Disk", f"{options.disk_gb} GB {order.disk_type}, from {order.image.name}"),
        ("Stops", f"{stops} (--stop-after); its disk bills until you delete it"),
        ("System", api.summary.versions_text(layers)),
        *(("Stack", f"{stack['name']}: {api.summary.versions_text(stack['versions'])}") for stack in plan["stacks"]),
    ]
    yield click.style(f"The VM {options.name}:", bold=True)
    yield from (f"  {title:8} {text}" for title, text in rows if text)
    yield from order.notes
    yield from (f"WARNING: --force overrode the rule {row['rule']}. {row['reason']}" for row in plan["forced"])


def confirm(question: str) -> None:
    """Return if the user answers yes, and raise BadInput otherwise."""
    try:
        agreed = click.confirm(question, err=True)
    except click.Abort:
        if sys.stdin.isatty():
            raise
        message = "\nThere is nobody to ask, so nothing was changed. To go ahead unasked, add --yes."
        raise api.BadInput(message) from None
    if not agreed:
        raise api.BadInput("Nothing was changed.")
