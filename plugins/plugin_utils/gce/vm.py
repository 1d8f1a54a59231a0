"""Creates, starts, stops and deletes one VM, acting on what the cloud says of it now."""

from __future__ import annotations

import time
from dataclasses import replace
from functools import cached_property
from typing import Literal

from ..model.errors import BadInput, DlstackError, Refusal, listed
from .faults import CloudError
from .gcloud import Gcloud, configured, required
from .instances import DOWN, Instance, instances, last_part, named, no_such_vm
from .keys import SshKey, login_name, usable_key
from .options import DISK_GB, Options
from .order import Order, scheduling
from .registry import Record, VmRegistry

DEFAULT_REGION = "us-central1"
SETTLE_SECONDS, POLL_SECONDS = 900, 5


def region_of(zone: str) -> str:
    return "-".join(zone.split("-")[:2])


def zones_to_try(wanted: str, offered: list[str], what: str) -> list[str]:
    """Return those of the offered zones that are in the wanted region, the wanted zone first."""
    region = region_of(wanted)
    zones = sorted({zone for zone in offered if region_of(zone) == region}, key=lambda zone: (zone != wanted, zone))
    if not zones:
        regions = sorted(set(map(region_of, offered)), key=lambda name: (name[:2] != region[:2], name))
        raise Refusal(f"No zone of {region} has {what}. Regions that do, for --zone: {listed(regions)}.", ["gce-zone"])
    return zones


def differences(vm: Instance, order: Order) -> list[str]:
    """Return a phrase for each way in which the VM is not what was ordered."""
    found = []
    # gcloud drops the n1- of a custom type.
    if vm.machine_type.removeprefix("n1-") != order.machine_type.removeprefix("n1-"):
        found.append(f"has the machine type {vm.machine_type}")
    if order.offer.attached and vm.gpus != {order.offer.accelerator: order.count}:
        found.append(f"has {listed(f'{count} x {gpu}' for gpu, count in vm.gpus.items())}")
    if vm.is_spot != order.options.spot:
        found.append("is a Spot VM" if vm.is_spot else "is not a Spot VM")
    if order.options.disk_gb not in (DISK_GB, vm.disk_gb):
        found.append(f"has a {vm.disk_gb} GB disk")
    return found


class Vm:
    def __init__(self, options: Options) -> None:
        self.options, self.name = options, options.name
        self.registry = VmRegistry()
        self.notices: list[str] = []
        self.changed = False
        self._listed: list[Instance] = []

    @cached_property
    def _configured(self) -> tuple[str | None, str | None]:
        return configured()

    @cached_property
    def gcloud(self) -> Gcloud:
        record = self.registry.get(self.name)
        return Gcloud(required(self.options.project or (record and record.project) or self._configured[0]))

    @property
    def log(self) -> str:
        """Return the gcloud commands that have run, with what they printed to stderr."""
        return "\n".join(self.gcloud.log) if "gcloud" in vars(self) else ""

    @property
    def wanted_zone(self) -> str:
        return self.options.zone or self._configured[1] or DEFAULT_REGION

    @property
    def record(self) -> Record | None:
        """Return what is remembered of a VM of this name in this project."""
        record = self.registry.get(self.name)
        return record if record and record.project == self.gcloud.project else None

    def find(self) -> Instance | None:
        """Ask the cloud for the VM, and return it if it exists."""
        self._listed = instances(self.gcloud)
        return named(self.name, self.options.zone or (self.record and self.record.zone) or None, self._listed)

    def get(self, anywhere: bool = False) -> Instance:
        """Return the VM, or raise BadInput. Unless `anywhere` is true, it must be in the zone that was given."""
        vm = self.find()
        if not vm:
            raise no_such_vm(self.name, self.gcloud.project, self._listed)
        if not anywhere and self.options.zone not in (None, vm.zone, region_of(vm.zone)):
            raise BadInput(f"The VM {self.name} is in {vm.zone}, not in {self.options.zone}.")
        return vm

    def existing(self, order: Order) -> Instance | None:
        """Return the VM if an earlier run of the same order made it. Raise if one of another shape has the name."""
        self.require_free_name()
        vm = self.find()
        if (
            not vm
            and self.record
            and not self.options.project
            and self._configured[0] not in (None, self.record.project)
        ):
            # The record is of a VM that is gone, and has no say in where a new one goes.
            self.gcloud = Gcloud(self._configured[0])
            vm = self.find()
        if vm and (unlike := differences(vm, order)):
            raise BadInput(
                f"The VM {self.name} exists, and {listed(unlike)}. Choose another name, use it as it is "
                f"(dlstack gce start {self.name}), or delete it (dlstack gce delete {self.name})."
            )
        return vm

    def require_free_name(self) -> None:
        """Raise BadInput if the name already stands for a VM in another project."""
        other = self.registry.get(self.name)
        if other and not self.record and any(vm.name == self.name for vm in instances(Gcloud(other.project))):
            raise BadInput(f"The name {self.name} stands for your VM in the project {other.project}.")

    def create(self, order: Order) -> Instance:
        vm = self._settled(self.existing(order))
        key = usable_key(self.options.ssh_key, self.record)
        if vm:
            record = self.remember(vm)
            self.registry.save(replace(record, request=dict(order.request), provisioned=False))
            return self._running(vm)
        zones = self._zones(order)
        record = Record(self.name, str(self.gcloud.project), key=str(key.path), request=dict(order.request))
        self.registry.forget(record)
        # Before the order, so that `list` looks in this project whatever happens next.
        self.registry.save(record)
        try:
            vm = self._first_in_stock(order, zones, key)
        except CloudError as error:
            if not error.leaves_doubt:
                self.registry.forget(record)
            raise
        self.remember(vm)
        return self._running(vm)

    def start(self) -> Instance:
        self.require_free_name()
        usable_key(self.options.ssh_key, self.record)
        vm = self._settled(self.get()) or self.get()
        self.remember(vm)
        return self._running(vm)

    def stop(self) -> None:
        vm = self.get()
        for step in self.steps(vm, "stop"):
            self._change(step)
            if vm.has_local_ssd:
                self.notices.append(f"The local SSDs of {self.name} were emptied.")
        if self.record:
            self.registry.save(replace(self.record, address=""))

    def delete(self) -> None:
        if self.find():
            self._change(*self.steps(self.get(), "delete"))
        if self.record:
            self.registry.forget(self.record)

    def steps(self, vm: Instance, verb: Literal["start", "stop", "delete"]) -> list[list[str]]:
        """Return gcloud's arguments for each change that the verb has to make."""
        if verb == "delete":
            return [vm.arguments("delete")]
        if verb == "stop":
            flags = ["--discard-local-ssd=true"] if vm.has_local_ssd else []
            return [] if vm.status in DOWN else [vm.arguments("stop", *flags)]
        if vm.status == "SUSPENDED":
            return [vm.arguments("resume")]
        if vm.status not in DOWN:
            return []
        limit = self.options.stop_after
        if limit is None or limit == vm.stop_after:
            return [vm.arguments("start")]
        return [vm.arguments("set-scheduling", *_rescheduling(vm, limit)), vm.arguments("start")]

    def remember(self, vm: Instance) -> Record:
        """Save the VM's zone and id, and return its record. The record of an earlier VM of that name is dropped."""
        record = self.record
        if record and record.id not in ("", vm.id):
            self.registry.forget(record)
            record = None
        record = record or Record(self.name, vm.project)
        iap = record.iap if self.options.iap is None else self.options.iap
        return self.registry.save(replace(record, zone=vm.zone, id=vm.id, iap=iap))

    def _zones(self, order: Order) -> list[str]:
        """Return the zones in which to try the order."""
        wanted, name = self.wanted_zone, order.zoned_type
        if "custom" in name and wanted != region_of(wanted):
            return [wanted]  # Custom types are in no list.
        rows = self.gcloud(*order.zone_query()) or []
        offered = [last_part(row["zone"]) for row in rows if row["name"] == name]
        return zones_to_try(wanted, offered, f"the {order.offer.name if order.count else name}")

    def _first_in_stock(self, order: Order, zones: list[str], key: SshKey) -> Instance:
        """Create the VM in the first of the zones that has stock."""
        refused: dict[str, CloudError] = {}
        for zone in zones:
            try:
                (raw,) = self._change(order.arguments(zone, key.entry(login_name())))
            except CloudError as error:
                # After any other error the VM may exist, and a second one would bill too.
                if error.cause not in ("stock-out", "not-in-zone"):
                    raise
                refused[zone] = error
                continue
            if refused:
                self.notices.append(f"None was to be had in {listed(refused, 'or')}, so {self.name} is in {zone}.")
            elif self.wanted_zone not in (zone, region_of(zone)):
                self.notices.append(f"{self.wanted_zone} has no {order.offer.name}, so {self.name} is in {zone}.")
            return Instance(str(self.gcloud.project), raw)
        if all(error.cause == "not-in-zone" for error in refused.values()):
            raise refused[zones[0]]
        machine = f"{order.machine_type} with the {order.offer.name}" if order.count else order.machine_type
        raise CloudError(
            "stock-out",
            f"No {machine} is in stock in {listed(zones, 'or')}, so nothing was created. "
            "Try later, or another region (--zone) or GPU.",
        )

    def _running(self, vm: Instance) -> Instance:
        """Start the VM if it is down, and return it once it runs."""
        if self.options.stop_after not in (None, vm.stop_after) and vm.status in ("RUNNING", "SUSPENDED"):
            self.notices.append("--stop-after was not applied: only a stopped VM's limit can be changed.")
        if vm.status == "RUNNING":
            return vm
        try:
            for step in self.steps(vm, "start"):
                self._change(step)
        except CloudError as error:
            if error.cause != "stock-out":
                raise
            raise CloudError(
                error.cause,
                f"{vm.zone} has no {vm.machine_type} with its GPUs in stock, and a VM cannot leave its disk's zone. "
                "The disk is safe. Try again later, or create another VM.",
            ) from None
        now = self._settled(self.find())
        if not now or now.status != "RUNNING":
            raise DlstackError(f"{self.name} went down again at once: a Spot VM can be preempted at any time.")
        return now

    def _settled(self, vm: Instance | None) -> Instance | None:
        """Wait until the VM runs or is down, and return it. A new one vanishes if it finds no stock."""
        deadline = time.monotonic() + SETTLE_SECONDS
        while vm and vm.status not in ("RUNNING", *DOWN):
            if time.monotonic() > deadline:
                raise DlstackError(f"{self.name} is still {vm.status}. Run the same command again later.")
            time.sleep(POLL_SECONDS)
            vm = self.find()
        return vm

    def _change(self, arguments: list[str]) -> list[dict[str, object]]:
        result = self.gcloud(*arguments)
        self.changed = True
        return list(result or [])


def _rescheduling(vm: Instance, limit: int) -> list[str]:
    """Return the flags that change a VM's time limit. They replace all its scheduling, so they repeat the rest."""
    flags = scheduling(vm.is_spot, limit, vm.has_local_ssd, vm.scheduling.get("onHostMaintenance") == "MIGRATE")
    flags += ["--preemptible"] if vm.is_spot else ["--restart-on-failure"]
    if not limit:
        flags.append("--clear-max-run-duration")
        if not vm.is_spot:
            flags.append("--clear-instance-termination-action")
        if vm.has_local_ssd:
            flags.append("--clear-discard-local-ssds-at-termination-timestamp")
    return flags
