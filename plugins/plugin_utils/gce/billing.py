"""Finds out which VMs and disks are still billing."""

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from typing import Literal, TypedDict

from ..model.errors import DlstackError
from .gcloud import Gcloud
from .instances import Instance, LooseDisk, VmSummary, instances, loose_disks
from .registry import VmRegistry


class Unread(TypedDict):
    """A list that the cloud did not give."""

    project: str
    what: Literal["instances", "disks"]
    message: str


@dataclass
class Bill:
    projects: list[str]
    vms: list[VmSummary] = field(default_factory=list)
    loose_disks: list[LooseDisk] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)


def read_bill(projects: Iterable[str]) -> Bill:
    """Return the bill of these projects, and of every project in which this machine has made a VM."""
    remembered = [record.project for record in VmRegistry().all()]
    bill = Bill(list(dict.fromkeys([*projects, *remembered])))
    with ThreadPoolExecutor() as pool:
        answers = [
            (project, pool.submit(instances, Gcloud(project)), pool.submit(loose_disks, Gcloud(project)))
            for project in bill.projects
        ]
    for project, vms, disks in answers:
        try:
            ours = [vm for vm in vms.result() if vm.is_ours]
        except DlstackError as error:
            bill.unread.append({"project": project, "what": "instances", "message": str(error)})
            continue
        bill.vms += [vm.as_json() for vm in ours]
        _update_addresses(project, ours)
        try:
            bill.loose_disks += disks.result()
        except DlstackError as error:
            bill.unread.append({"project": project, "what": "disks", "message": str(error)})
    return bill


def _update_addresses(project: str, found: list[Instance]) -> None:
    """Forget the address of a VM that has stopped or gone, and save that of one whose address has changed."""
    registry = VmRegistry()
    running = {vm.id: vm for vm in found if vm.status == "RUNNING"}
    for record in registry.all():
        if record.project == project and record.address:
            vm = running.get(record.id)
            address = (vm.external_address or record.address) if vm else ""
            if address != record.address:
                registry.save(replace(record, address=address))
