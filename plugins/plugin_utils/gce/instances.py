"""A project's VMs and disks, as gcloud lists them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypedDict

from ..model.errors import BadInput, did_you_mean, listed
from .gcloud import Gcloud
from .order import LABEL

DOWN = ("TERMINATED", "STOPPED", "SUSPENDED")


class Disk(TypedDict):
    name: str
    size_gb: int


class LooseDisk(Disk):
    project: str | None
    zone: str


class VmSummary(TypedDict):
    """A VM in the public JSON."""

    name: str
    project: str
    zone: str
    status: str
    running: bool
    machine_type: str
    gpus: dict[str, int]  # how many of each kind
    spot: bool
    address: str | None
    stop_after_seconds: int | None
    stops_at: str | None
    disks: list[Disk]


def last_part(url: str) -> str:
    return url.rpartition("/")[2]


def metadata_of(section: Mapping[str, Any] | None) -> dict[str, str]:
    return {item["key"]: item.get("value", "") for item in (section or {}).get("items", [])}


@dataclass(frozen=True)
class Instance:
    project: str
    raw: Mapping[str, Any]

    @property
    def name(self) -> str:
        return str(self.raw["name"])

    @property
    def id(self) -> str:
        return str(self.raw["id"])

    @property
    def zone(self) -> str:
        return last_part(self.raw["zone"])

    @property
    def status(self) -> str:
        return str(self.raw["status"])

    @property
    def machine_type(self) -> str:
        return last_part(self.raw["machineType"])

    @property
    def is_ours(self) -> bool:
        return LABEL in self.raw.get("labels", {}).items()

    @property
    def scheduling(self) -> Mapping[str, Any]:
        return dict(self.raw.get("scheduling", {}))

    @property
    def is_spot(self) -> bool:
        return self.scheduling.get("provisioningModel") == "SPOT"

    @property
    def stop_after(self) -> int:
        return int(self.scheduling.get("maxRunDuration", {}).get("seconds", 0))

    @property
    def gpus(self) -> dict[str, int]:
        attached = self.raw.get("guestAccelerators", [])
        return {last_part(gpu["acceleratorType"]): int(gpu["acceleratorCount"]) for gpu in attached}

    @property
    def disk_gb(self) -> int:
        return next((int(disk.get("diskSizeGb", 0)) for disk in self.raw.get("disks", []) if disk.get("boot")), 0)

    @property
    def disks_deleted_with_it(self) -> list[int]:
        """Return the size in GB of each disk that goes when the VM is deleted."""
        return [int(disk["diskSizeGb"]) for disk in self.raw.get("disks", []) if disk.get("autoDelete")]

    @property
    def has_local_ssd(self) -> bool:
        return any(disk.get("type") == "SCRATCH" for disk in self.raw.get("disks", []))

    @property
    def external_address(self) -> str | None:
        interfaces = self.raw.get("networkInterfaces", [])
        configs = [config for interface in interfaces for config in interface.get("accessConfigs", [])]
        return next((config["natIP"] for config in configs if "natIP" in config), None)

    def arguments(self, verb: str, *flags: str) -> list[str]:
        """Return gcloud's arguments for doing that to this VM."""
        return ["compute", "instances", verb, self.name, f"--zone={self.zone}", *flags]

    def as_json(self) -> VmSummary:
        stops_at = self.raw.get("resourceStatus", {}).get("scheduling", {}).get("terminationTimestamp")
        return {
            "name": self.name,
            "project": self.project,
            "zone": self.zone,
            "status": self.status,
            "running": self.status not in DOWN,
            "machine_type": self.machine_type,
            "gpus": self.gpus,
            "spot": self.is_spot,
            "address": self.external_address,
            "stop_after_seconds": self.stop_after or None,
            "stops_at": stops_at,
            "disks": [
                {"name": last_part(disk.get("source", "")), "size_gb": int(disk.get("diskSizeGb", 0))}
                for disk in self.raw.get("disks", [])
                if disk.get("type") != "SCRATCH"
            ],
        }


def instances(gcloud: Gcloud) -> list[Instance]:
    return [Instance(str(gcloud.project), raw) for raw in gcloud("compute", "instances", "list") or []]


def loose_disks(gcloud: Gcloud) -> list[LooseDisk]:
    """Return the disks that no VM uses. A deleted VM can leave them behind, and they bill."""
    return [
        {
            "name": disk["name"],
            "project": gcloud.project,
            "zone": last_part(disk.get("zone") or disk["region"]),
            "size_gb": int(disk["sizeGb"]),
        }
        for disk in gcloud("compute", "disks", "list") or []
        if not disk.get("users")
    ]


def named(name: str, zone: str | None, found: list[Instance]) -> Instance | None:
    """Return dlstack's VM of that name. `zone` only chooses among several, as a stock-out can put a VM elsewhere."""
    namesakes = [vm for vm in found if vm.name == name]
    ours = [vm for vm in namesakes if vm.is_ours]
    if namesakes and not ours:
        raise BadInput(
            f"The VM {name} in {namesakes[0].zone} was not made by dlstack (it lacks the label {'='.join(LABEL)}), "
            "so dlstack leaves it alone."
        )
    if len(ours) > 1:
        ours = [vm for vm in ours if vm.zone == zone]
        if not ours:
            raise BadInput(f"There is a VM {name} in {listed(vm.zone for vm in namesakes)}. Say which with --zone.")
    return ours[0] if ours else None


def no_such_vm(name: str, project: str | None, found: list[Instance]) -> BadInput:
    names = [vm.name for vm in found if vm.is_ours]
    hint = did_you_mean(name, names) or f" dlstack's VMs there: {listed(names)}."
    return BadInput(f"There is no VM {name} in the project {project}.{hint}")
