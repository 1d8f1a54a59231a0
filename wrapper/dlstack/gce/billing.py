"""What is still billing, which ends every summary."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils.gce.gcloud import Gcloud
from ansible_collections.dlstack.gpu.plugins.plugin_utils.gce.instances import Instance, instances, loose_disks
from ansible_collections.dlstack.gpu.plugins.plugin_utils.gce.options import duration
from ansible_collections.dlstack.gpu.plugins.plugin_utils.gce.registry import VmRegistry
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import DlstackError, listed

_DISKS_NAMED = 5


@dataclass
class Bill:
    projects: list[str]
    vms: list[dict[str, Any]] = field(default_factory=list)
    loose_disks: list[dict[str, Any]] = field(default_factory=list)
    unread: list[dict[str, str]] = field(default_factory=list)

    def lines(self) -> Iterator[str]:
        if self.vms or self.loose_disks:
            yield click.style("Still billing:", bold=True)
        elif not self.unread:
            yield f"Nothing of dlstack's is running or billing in {listed(self.projects, 'or')}."
        for vm in self.vms:
            yield from _vm_lines(vm)
        if self.loose_disks:
            named = [f"{disk['name']} ({disk['size_gb']} GB, {disk['zone']})" for disk in self.loose_disks]
            more = [f"{len(named) - _DISKS_NAMED} more"] * (len(named) > _DISKS_NAMED)
            yield f"  Disks that no VM uses, which dlstack leaves alone: {listed([*named[:_DISKS_NAMED], *more])}."
        for gap in self.unread:
            yield click.style(
                f"The {gap['what']} of {gap['project']} could not be listed, and may be billing. See "
                f"https://console.cloud.google.com/compute/{gap['what']}?project={gap['project']}",
                fg="yellow",
            )


def read_bill(projects: Iterable[str]) -> Bill:
    """Of these projects, and of all in which this machine has made a VM."""
    bill = Bill(list(dict.fromkeys([*projects, *(record.project for record in VmRegistry().all())])))
    with ThreadPoolExecutor() as pool:
        asked = [(p, pool.submit(instances, Gcloud(p)), pool.submit(loose_disks, Gcloud(p))) for p in bill.projects]
    for project, vms, disks in asked:
        try:
            ours = [vm for vm in vms.result() if vm.is_ours]
        except DlstackError as error:
            bill.unread.append({"project": project, "what": "instances", "message": str(error)})
            continue
        bill.vms += [vm.as_json() for vm in ours]
        _note_addresses(project, ours)
        try:
            bill.loose_disks += disks.result()
        except DlstackError as error:
            bill.unread.append({"project": project, "what": "disks", "message": str(error)})
    return bill


def _note_addresses(project: str, found: list[Instance]) -> None:
    """A VM that has stopped or gone leaves the inventory, and one that has moved is followed."""
    known, running = VmRegistry(), {vm.id: vm for vm in found if vm.status == "RUNNING"}
    for record in known.all():
        if record.project == project and record.address:
            vm = running.get(record.id)
            address = (vm.external_address or record.address) if vm else ""
            if address != record.address:
                known.save(replace(record, address=address))


def _vm_lines(vm: Mapping[str, Any]) -> Iterator[str]:
    gpus = [f"{count} x {name}" for name, count in vm["gpus"].items()]
    parts = [vm["machine_type"], *gpus, *["Spot"] * vm["spot"], f"{vm['project']}/{vm['zone']}", vm["address"]]
    state = "stopped" if vm["status"] == "TERMINATED" else vm["status"].lower()
    yield f"  {click.style(vm['name'], bold=True)}  {state}  {', '.join(filter(None, parts))}"
    if vm["running"]:
        yield f"    The machine bills while it runs. {_limit(vm)} To stop it now: dlstack gce stop {vm['name']}"
    sizes = listed(f"{disk['size_gb']} GB" for disk in vm["disks"])
    disks = f"disks, {sizes}, bill" if vm["disks"][1:] else f"{sizes} disk bills"
    yield f"    Its {disks} even while it is stopped. To end that: dlstack gce delete {vm['name']}"


def _limit(vm: Mapping[str, Any]) -> str:
    if vm["stops_at"]:
        return f"It stops itself at {datetime.fromisoformat(vm['stops_at']).astimezone():%H:%M %Z on %Y-%m-%d}."
    if vm["stop_after_seconds"]:
        return f"It stops itself {duration(vm['stop_after_seconds'])} after its start."
    return "It never stops itself."
