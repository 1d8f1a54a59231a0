from __future__ import annotations

import os
import shlex
from collections.abc import Mapping
from datetime import date
from typing import Any

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils.gce.access import connect
from ansible_collections.dlstack.gpu.plugins.plugin_utils.gce.gcloud import configured, required
from ansible_collections.dlstack.gpu.plugins.plugin_utils.gce.instances import Instance
from ansible_collections.dlstack.gpu.plugins.plugin_utils.gce.options import DISK_GB, STOP_AFTER, parse_options, shaped
from ansible_collections.dlstack.gpu.plugins.plugin_utils.gce.order import make_order
from ansible_collections.dlstack.gpu.plugins.plugin_utils.gce.registry import VmRegistry
from ansible_collections.dlstack.gpu.plugins.plugin_utils.gce.vm import Vm
from ansible_collections.dlstack.gpu.plugins.plugin_utils.hosts.ssh import ssh_arguments
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.lock_file import NAME as LOCK
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput, DlstackError, listed

from ..gce.billing import read_bill
from ..gce.confirm import approve, confirm, dry_run
from ..gce.provision import provision
from ..gce.session import GceSession, gce_session
from ..hosts import Hosts
from ..options import Names, as_json_option, combined, completer, request_options, require_gpu, variables_from
from ..output.terminal import screen

# The flags that become the role's gce_vm_* variables. The others are the request's.
_VM_FLAGS = (
    *("project", "zone", "count", "machine_type", "spot", "image", "disk_size", "disk_type", "stop_after"),
    *("network", "subnet", "no_address", "iap", "ssh_key", "ssh_timeout", "gcloud_flags"),
)
_PATHS = ("dlstack_requirements", "dlstack_catalog", "dlstack_files", "dlstack_from", "dlstack_lock")
_CREATE_HELP = {
    "gpu": "L4, T4, V100, A100, H100 and so on, or none. By default a small one that runs the SPECs.",
    "os": "The OS whose current image it boots: debian12 by default, or ubuntu24.04, say.",
}

vm_argument = click.argument(
    "vm", metavar="NAME", shell_complete=completer(lambda: [vm.name for vm in VmRegistry().all()])
)
place = combined(
    click.option("--project", metavar="ID", help="By default the VM's, else gcloud's."),
    click.option("--zone", metavar="ZONE", help="A zone or region. By default gcloud's, else us-central1."),
)
access = combined(
    click.option("--iap/--no-iap", default=None, help="Connect through Identity-Aware Proxy. It is remembered."),
    click.option("--ssh-key", type=click.Path(), help="A private key. By default gcloud's, else a new one."),
    click.option("--ssh-timeout", type=click.IntRange(1), metavar="SECONDS", help="How long to wait for SSH: 300."),
)
setting_up = combined(
    click.option("--stop-after", metavar="TIME", help=f"Stop this long after each start, or never. New: {STOP_AFTER}."),
    click.option("--no-jupyter", is_flag=True, help="Leave JupyterLab until `dlstack jupyter` needs it."),
    require_gpu,
)
yes = click.option("-y", "--yes", is_flag=True, help="Do not ask.")
dry = click.option("--dry-run", "dry", is_flag=True, help="Print the gcloud commands, and change nothing.")


@click.group("gce")
def command() -> None:
    """Rent GPU VMs on Google Compute Engine, through your own gcloud."""


@command.command("create")
@click.argument("vm", metavar="NAME")
@request_options
@click.option("--locked", is_flag=True, help="Take exactly what ./dlstack.lock holds.")
@click.option("--lock", type=click.Path(), help="Take exactly what this lock holds.")
@click.option("--count", metavar="N", help="How many GPUs.")
@click.option("--spot", is_flag=True, help="A Spot VM: cheaper, and Google may stop it at any time.")
@click.option("--machine-type", metavar="TYPE", help="By default, the usual one for the GPU and count.")
@click.option("--image", metavar="[PROJECT/]NAME", help="An image by name, in place of the OS's current one.")
@click.option("--disk-size", metavar="SIZE", help=f"The boot disk's: {DISK_GB}GB.")
@click.option("--disk-type", metavar="TYPE", help="By default, the balanced type that the machine takes.")
@click.option("--network", metavar="NAME", help="By default, the project's default network.")
@click.option("--subnet", metavar="NAME", help="A subnet of the region.")
@click.option("--no-address", is_flag=True, help="No external address. It needs Cloud NAT, and implies --iap.")
@click.option("--gcloud-flag", "gcloud_flags", multiple=True, metavar="--FLAG=VALUE", help="Pass a flag on to gcloud.")
@click.option("--accept-eula", is_flag=True, help="Accept NVIDIA's licence where its installer is needed.")
@combined(place, access, setting_up, yes, dry, as_json_option)
def create(vm: str, yes: bool, dry: bool, as_json: bool, no_jupyter: bool, require_gpu: bool, **flags: Any) -> None:
    """Create a VM that can run the SPECs, and set it up. If it exists, go on with it."""
    with gce_session(vm, as_json) as session:
        role = _role_variables(vm, flags)
        request = _with_whole_paths(variables_from(flags))
        order = make_order(parse_options(role), request, date.today())
        if dry:
            dry_run(session, order)
            return
        approve(session, order, yes)
        _play(session, "present", {**request, **role})
        provision(session, vm, {"dlstack_require_gpu": require_gpu}, not no_jupyter, bool(order.count))


for _option in create.params:
    if isinstance(_option, click.Option):
        _option.help, _option.hidden = _CREATE_HELP.get(str(_option.name), _option.help), _option.name == "driver"


@command.command("start")
@combined(vm_argument, place, access, setting_up, dry, as_json_option)
def start(vm: str, dry: bool, as_json: bool, no_jupyter: bool, require_gpu: bool, **flags: Any) -> None:
    """Start a VM that was stopped or preempted, find its address, repair it and check it."""
    with gce_session(vm, as_json) as session:
        role = _role_variables(vm, flags)
        if found := _found(session, role, "start", dry):
            _play(session, "started", role)
            provision(session, vm, {"dlstack_require_gpu": require_gpu}, not no_jupyter, bool(found.gpus))


@command.command("stop")
@combined(vm_argument, place, dry, as_json_option)
def stop(vm: str, dry: bool, as_json: bool, **flags: Any) -> None:
    """Stop a VM. Its disk is kept, and still bills."""
    with gce_session(vm, as_json) as session:
        role = _role_variables(vm, flags)
        if _found(session, role, "stop", dry):
            session.say(f"Stopped {vm}." if _play(session, "stopped", role) else f"{vm} was not running.")


@command.command("delete")
@combined(vm_argument, place, yes, dry, as_json_option)
def delete(vm: str, yes: bool, dry: bool, as_json: bool, **flags: Any) -> None:
    """Delete a VM and its boot disk, with all the files on it."""
    with gce_session(vm, as_json) as session:
        role = _role_variables(vm, flags)
        target = Vm(parse_options(role))
        if not dry and target.record and not target.find():
            session.project = target.gcloud.project
            _play(session, "absent", role)
            session.say(f"{vm} was gone already, and is now forgotten.")
        elif found := _found(session, role, "delete", dry):
            doomed = [f"{disk['diskSizeGb']} GB" for disk in found.raw["disks"] if disk.get("autoDelete")]
            if not yes:
                confirm(f"Delete {vm} in {found.project}/{found.zone}, and all files on its disks ({listed(doomed)})?")
            _play(session, "absent", role)
            session.say(f"Deleted {vm}.")


@command.command("list")
@combined(place, as_json_option)
def list_vms(project: str | None, zone: str | None, as_json: bool) -> None:
    """List dlstack's VMs, and what of them bills."""
    with gce_session("", as_json) as session:
        project, zone = shaped("project", project) or configured()[0], shaped("zone", zone)
        bill = session.bill = read_bill([required(project)] if project or not VmRegistry().all() else [])
        elsewhere = [vm["name"] for vm in bill.vms if not f"{vm['zone']}-".startswith(f"{zone or vm['zone']}-")]
        if elsewhere:
            session.host.warnings.append(f"Outside {zone}, and shown because they bill too: {listed(elsewhere)}.")
        for gap in bill.unread:
            if gap["what"] == "instances":
                raise DlstackError(gap["message"])


@command.command("ssh")
@vm_argument
@click.argument("words", nargs=-1, metavar="[-- COMMAND...]", type=click.UNPROCESSED)
@click.option("-L", "forwards", multiple=True, metavar="PORT:HOST:PORT", help="Forward a local port, as ssh does.")
@combined(place, access)
def ssh(vm: str, words: Names, forwards: Names, **flags: Any) -> None:
    """Log in to a VM, or run a command there. As with ssh, the VM's shell reads the command."""
    with gce_session(vm, False):
        target = Vm(parse_options(_role_variables(vm, dict(flags))))
        found = target.get()
        if found.status != "RUNNING":
            raise BadInput(f"The VM {vm} is not running. To start it: dlstack gce start {vm}")
        record = connect(target, found, flags["ssh_timeout"] or 300)
        screen().show([f"Warning: {notice}" for notice in target.notices], trouble=True)
        os.execvp("ssh", ["ssh", *(f"-L{ports}" for ports in forwards), *ssh_arguments(record.connection()), *words])


def _role_variables(vm: str, flags: dict[str, Any]) -> dict[str, Any]:
    """Takes the VM's flags out of `flags`."""
    given = {"name": vm, **{name: flags.pop(name) for name in _VM_FLAGS if name in flags}}
    return {f"gce_vm_{n}": list(v) if isinstance(v, tuple) else v for n, v in given.items() if v is not None}


def _with_whole_paths(request: dict[str, Any]) -> dict[str, Any]:
    """The request is saved, and may be used again from another folder."""

    def whole(value: Any) -> Any:
        return list(map(whole, value)) if isinstance(value, list) else os.path.abspath(os.path.expanduser(value))

    if request.pop("dlstack_locked", False):
        request.setdefault("dlstack_lock", LOCK)
    return {name: whole(value) if name in _PATHS else value for name, value in request.items()}


def _found(session: GceSession, role: Mapping[str, Any], verb: str, dry: bool) -> Instance | None:
    """The VM, which must be ours; or None after a dry run."""
    target = Vm(parse_options(role))
    found = target.get()
    if dry:
        session.extra = {"commands": [target.gcloud.command(words) for words in target.steps(found, verb)]}
        session.say(*map(shlex.join, session.extra["commands"]))
        return None
    session.project = target.gcloud.project
    return found


def _play(session: GceSession, state: str, variables: Mapping[str, Any]) -> bool:
    """Returns whether it changed anything."""
    return bool(
        session.play("gce_vm", {**variables, "gce_vm_project": session.project, "gce_vm_state": state}, Hosts()).changed
    )
