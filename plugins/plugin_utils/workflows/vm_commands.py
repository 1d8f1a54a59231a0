"""What `dlstack gce create`, `start`, `stop`, `delete`, `list` and `ssh` do."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import asdict
from datetime import date
from typing import Any, Literal

from ..gce import approval
from ..gce.access import connect
from ..gce.billing import Bill, read_bill
from ..gce.gcloud import configured, required
from ..gce.options import SSH_TIMEOUT, checked, parse_options
from ..gce.order import Order, make_order
from ..gce.preview import preview_create
from ..gce.registry import VmRegistry
from ..gce.vm import Vm, region_of
from ..hosts.ssh import ssh_arguments
from ..inputs.lock_file import NAME as LOCK_NAME
from ..model.errors import BadInput, DlstackError, listed
from ..model.values import is_an_address
from .plays import Play, Variables
from .vm_provision import provision
from .vm_run import Frontend, VmRun

_PATHS = ("dlstack_requirements", "dlstack_catalog", "dlstack_files", "dlstack_from", "dlstack_lock")


class VmCommands(VmRun):
    """One command on one VM. `role` is always the gce_vm_* variables, and `request` the dlstack_* ones.

    Its attributes say how far the command got, even after it has raised.
    """

    def __init__(self, name: str, frontend: Frontend) -> None:
        super().__init__(name, frontend)
        self.project: str | None = None  # set as soon as something there may bill
        self.previewed_order: Order | None = None
        self.previewed_commands: list[list[str]] | None = None
        self._bill: Bill | None = None

    def create(self, role: Variables, request: Variables, require_gpu: bool, jupyter: bool) -> None:
        """Create the VM and set it up, or go on with the one that an earlier run created."""
        request = _with_absolute_paths(request)
        order = make_order(parse_options(role), request, date.today())
        self._approve(order)
        self._bring_to("present", {**request, **role})
        provision(self, require_gpu, jupyter, has_gpu=bool(order.count))

    def start(self, role: Variables, require_gpu: bool, jupyter: bool) -> None:
        """Start the VM, repair it and check it."""
        vm = Vm(parse_options(role))
        instance = vm.get()
        self.project = vm.gcloud.project
        self._bring_to("started", role)
        provision(self, require_gpu, jupyter, has_gpu=bool(instance.gpus))

    def stop(self, role: Variables) -> bool:
        """Stop the VM, and return whether it was running."""
        vm = Vm(parse_options(role))
        vm.get()  # It raises unless the VM exists and is ours.
        self.project = vm.gcloud.project
        return self._bring_to("stopped", role)

    def delete(self, role: Variables) -> bool:
        """Delete the VM and forget it. Return whether it still existed."""
        vm = Vm(parse_options(role))
        instance = None if vm.record and not vm.find() else vm.get()
        self.project = vm.gcloud.project
        if instance:
            sizes = listed(f"{size} GB" for size in instance.disks_deleted_with_it)
            place = f"{instance.project}/{instance.zone}"
            self.frontend.confirm(f"Delete {self.name} in {place}, and all files on its disks ({sizes})?")
        self._bring_to("absent", role)
        return instance is not None

    def preview_create(self, role: Variables, request: Variables) -> None:
        """Show the order and note gcloud's commands for it. Nothing is asked of the cloud."""
        order = make_order(parse_options(role), _with_absolute_paths(request), date.today())
        project, zone, self.previewed_commands = preview_create(order)
        self.frontend.show_order(order, project, zone, region_of(zone))
        self.host.plan, self.previewed_order = order.plan, order

    def preview(self, role: Variables, verb: Literal["start", "stop", "delete"]) -> None:
        """Note gcloud's commands for that change, and make none."""
        vm = Vm(parse_options(role))
        self.previewed_commands = [vm.gcloud.command(step) for step in vm.steps(vm.get(), verb)]

    def list_vms(self, project: str | None, zone: str | None) -> None:
        """Read the bill, and raise if any project's VMs cannot be listed."""
        project, zone = checked("project", project) or configured()[0], checked("zone", zone)
        # Without a project, those of the remembered VMs are enough.
        self._bill = read_bill([] if not project and VmRegistry().all() else [required(project)])
        if zone:
            elsewhere = [vm["name"] for vm in self._bill.vms if zone not in (vm["zone"], region_of(vm["zone"]))]
            if elsewhere:
                self.host.warnings.append(f"Outside {zone}, and shown because they bill too: {listed(elsewhere)}.")
        for unread in self._bill.unread:
            if unread["what"] == "instances":
                raise DlstackError(unread["message"])

    def ssh_arguments(self, role: Variables) -> list[str]:
        """Make sure that the user can log in, and return the arguments with which ssh does."""
        vm = Vm(parse_options(role))
        instance = vm.get()
        if instance.status != "RUNNING":
            raise BadInput(f"The VM {self.name} is not running. To start it: dlstack gce start {self.name}")
        record = connect(vm, instance, role.get("gce_vm_ssh_timeout") or SSH_TIMEOUT)
        self.host.warnings += vm.notices
        return ssh_arguments(record.connection())

    def bill(self) -> Bill | None:
        """Return what bills now, or None if the command never got as far as a project."""
        if self.project and not self._bill:
            self._bill = read_bill([self.project])
        return self._bill

    def as_json(self) -> dict[str, Any]:
        """Return the parts of the command's public JSON."""
        parts: dict[str, Any] = {"hosts": [self.host.as_json(acted=True)] if self.name or self.host.error else []}
        if bill := self.bill():
            parts |= asdict(bill)
        if self.previewed_order:
            parts["order"] = self.previewed_order.as_json()
        if self.previewed_commands is not None:
            parts["commands"] = self.previewed_commands
        return parts

    def _approve(self, order: Order) -> None:
        """Check all that can be checked for free, and get the user's yes before anything starts to bill."""
        approval.require_licences(order)
        vm = Vm(order.options)
        instance = vm.existing(order)
        if instance:
            self.project = vm.gcloud.project
            self.frontend.note(f"The VM {self.name} exists in {instance.zone}, so this goes on with it.")
            if instance.status != "RUNNING":
                self.frontend.confirm("Start it?")
            return
        self.frontend.show_order(order, vm.gcloud.project, vm.wanted_zone, region_of(vm.wanted_zone))
        for stack in approval.stacks_in_doubt(order):
            with self.frontend.steps() as show_step:
                show_step(f"Resolve the packages of {stack['name']}")
                approval.require_packages(stack, order)
        self.frontend.confirm("Create it?")
        self.project = vm.gcloud.project

    def _bring_to(self, state: str, variables: Variables) -> bool:
        """Run the role gce_vm, and return whether it changed anything."""
        play = Play("gce_vm", {**variables, "gce_vm_project": self.project, "gce_vm_state": state})
        return bool(self.play(play, on_vm=False).changed)


def _with_absolute_paths(request: Mapping[str, Any]) -> dict[str, Any]:
    """Return the request in the form that the VM's record saves, which must work from any folder."""

    def absolute(value: Any) -> Any:
        if isinstance(value, list):
            return [absolute(path) for path in value]
        return value if is_an_address(value) else os.path.abspath(os.path.expanduser(value))

    saved = dict(request)
    if saved.pop("dlstack_locked", False):
        saved.setdefault("dlstack_lock", LOCK_NAME)
    return {name: absolute(value) if name in _PATHS else value for name, value in saved.items()}
