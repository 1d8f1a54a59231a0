"""Renders what is still billing, with which every `dlstack gce` command ends."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

_DISKS_NAMED = 5


def bill_lines(bill: api.Bill) -> Iterator[str]:
    if bill.vms or bill.loose_disks:
        yield click.style("Still billing:", bold=True)
    elif not bill.unread:
        yield f"Nothing of dlstack's is running or billing in {api.listed(bill.projects, 'or')}."
    for vm in bill.vms:
        yield from _vm_lines(vm)
    if bill.loose_disks:
        disks = [f"{disk['name']} ({disk['size_gb']} GB, {disk['zone']})" for disk in bill.loose_disks]
        if len(disks) > _DISKS_NAMED:
            disks = [*disks[:_DISKS_NAMED], f"{len(disks) - _DISKS_NAMED} more"]
        yield f"  Disks that no VM uses, which dlstack leaves alone: {api.listed(disks)}."
    for unread in bill.unread:
        what, project = unread["what"], unread["project"]
        yield click.style(
            f"The {what} of {project} could not be listed, and may be billing. See "
            f"https://console.cloud.google.com/compute/{what}?project={project}",
            fg="yellow",
        )


def _vm_lines(vm: api.VmSummary) -> Iterator[str]:
    parts = [vm["machine_type"], *(f"{count} x {name}" for name, count in vm["gpus"].items())]
    if vm["spot"]:
        parts.append("Spot")
    parts.append(f"{vm['project']}/{vm['zone']}")
    if vm["address"]:
        parts.append(vm["address"])
    state = "stopped" if vm["status"] == "TERMINATED" else vm["status"].lower()
    yield f"  {click.style(vm['name'], bold=True)}  {state}  {', '.join(parts)}"
    if vm["running"]:
        yield f"    The machine bills while it runs. {_when_it_stops(vm)} To stop it now: dlstack gce stop {vm['name']}"
    sizes = api.listed(f"{disk['size_gb']} GB" for disk in vm["disks"])
    disks_bill = f"disks, {sizes}, bill" if len(vm["disks"]) > 1 else f"{sizes} disk bills"
    yield f"    Its {disks_bill} even while it is stopped. To end that: dlstack gce delete {vm['name']}"


def _when_it_stops(vm: api.VmSummary) -> str:
    if vm["stops_at"]:
        return f"It stops itself at {datetime.fromisoformat(vm['stops_at']).astimezone():%H:%M %Z on %Y-%m-%d}."
    if vm["stop_after_seconds"]:
        return f"It stops itself {api.vm_duration(vm['stop_after_seconds'])} after its start."
    return "It never stops itself."
