from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

from ..gce.session import gce_session
from ..options import (
    Names,
    accept_eula,
    as_json_option,
    combined,
    lock_file_options,
    request_options,
    require_gpu,
    variables_from,
    vm_names,
)
from ..output import report
from ..output.terminal import screen

# The flags that become the role's gce_vm_* variables. The others are the request's.
_VM_FLAGS = (
    *("project", "zone", "count", "machine_type", "spot", "image", "disk_size", "disk_type", "stop_after"),
    *("network", "subnet", "no_address", "iap", "ssh_key", "ssh_timeout", "gcloud_flags"),
)
# For `create`, these flags of the request say what to order, and not what a host has.
_CREATE_HELP = {
    "gpu": "The GPU to rent: L4, T4, V100, A100, H100 and so on, or none. By default a small one that runs the SPECs.",
    "os": "The OS whose current image it boots, such as ubuntu24.04. By default debian12.",
}
_DEFAULTS = api.vm_defaults()

vm_argument = click.argument("vm", metavar="NAME", shell_complete=vm_names)
place_options = combined(
    click.option("--project", metavar="ID", help="The project. By default the VM's, or else gcloud's."),
    click.option("--zone", metavar="ZONE", help="A zone or region. By default gcloud's, or else us-central1."),
)
access_options = combined(
    click.option("--iap/--no-iap", default=None, help="Connect through Identity-Aware Proxy, now and from now on."),
    click.option("--ssh-key", type=click.Path(), help="A private key. By default gcloud's, or else a new one."),
    click.option(
        "--ssh-timeout",
        type=click.IntRange(1),
        metavar="SECONDS",
        help=f"How long to wait for SSH. By default {_DEFAULTS['ssh_timeout']}.",
    ),
)
setup_options = combined(
    click.option(
        "--stop-after",
        metavar="TIME",
        help=f"Stop the VM this long after each start, or never. For a new VM, {_DEFAULTS['stop_after']} by default.",
    ),
    click.option("--no-jupyter", is_flag=True, help="Do not set up JupyterLab until `dlstack jupyter` needs it."),
    require_gpu,
)
yes_option = click.option("-y", "--yes", is_flag=True, help="Do not ask for confirmation.")
dry_run_option = click.option("--dry-run", is_flag=True, help="Print the gcloud commands, and change nothing.")


@click.group("gce")
def command() -> None:
    """Rent GPU VMs on Google Compute Engine, through your own gcloud."""


@command.command("create")
@click.argument("vm", metavar="NAME")
@request_options
@lock_file_options
@click.option("--count", metavar="N", help="The number of GPUs.")
@click.option("--spot", is_flag=True, help="Rent a Spot VM. It is cheaper, and Google may stop it at any time.")
@click.option("--machine-type", metavar="TYPE", help="By default, the usual one for the GPU and count.")
@click.option("--image", metavar="[PROJECT/]NAME", help="An image by name, in place of the OS's current one.")
@click.option("--disk-size", metavar="SIZE", help=f"The size of the boot disk. By default {_DEFAULTS['disk_size']}.")
@click.option("--disk-type", metavar="TYPE", help="By default, the balanced type that the machine takes.")
@click.option("--network", metavar="NAME", help="By default, the project's default network.")
@click.option("--subnet", metavar="NAME", help="A subnet of the region.")
@click.option(
    "--no-address", is_flag=True, help="Give it no external address. That needs Cloud NAT, and implies --iap."
)
@click.option("--gcloud-flag", "gcloud_flags", multiple=True, metavar="--FLAG=VALUE", help="Pass a flag on to gcloud.")
@combined(accept_eula, place_options, access_options, setup_options, yes_option, dry_run_option, as_json_option)
def create(vm: str, yes: bool, dry_run: bool, as_json: bool, no_jupyter: bool, require_gpu: bool, **flags: Any) -> None:
    """Create a VM that can run the SPECs, and set it up. If it exists already, finish setting it up."""
    with gce_session(vm, as_json, yes) as session:
        role = _role_variables(vm, flags)
        request = variables_from({name: value for name, value in flags.items() if name not in _VM_FLAGS})
        if dry_run:
            session.commands.preview_create(role, request)
        else:
            session.commands.create(role, request, require_gpu, jupyter=not no_jupyter)
            session.is_ready = True


for _option in create.params:
    if isinstance(_option, click.Option):
        _option.help = _CREATE_HELP.get(str(_option.name), _option.help)
        _option.hidden = _option.name == "driver"  # A new VM has none to declare.


@command.command("start")
@combined(vm_argument, place_options, access_options, setup_options, dry_run_option, as_json_option)
def start(vm: str, dry_run: bool, as_json: bool, no_jupyter: bool, require_gpu: bool, **flags: Any) -> None:
    """Start a VM that was stopped or preempted, find its address, repair it and check it."""
    with gce_session(vm, as_json) as session:
        if dry_run:
            session.commands.preview(_role_variables(vm, flags), "start")
        else:
            session.commands.start(_role_variables(vm, flags), require_gpu, jupyter=not no_jupyter)
            session.is_ready = True


@command.command("stop")
@combined(vm_argument, place_options, dry_run_option, as_json_option)
def stop(vm: str, dry_run: bool, as_json: bool, **flags: Any) -> None:
    """Stop a VM. Its disk is kept, and still bills."""
    with gce_session(vm, as_json) as session:
        if dry_run:
            session.commands.preview(_role_variables(vm, flags), "stop")
        else:
            was_running = session.commands.stop(_role_variables(vm, flags))
            session.say(f"Stopped {vm}." if was_running else f"{vm} was not running.")


@command.command("delete")
@combined(vm_argument, place_options, yes_option, dry_run_option, as_json_option)
def delete(vm: str, yes: bool, dry_run: bool, as_json: bool, **flags: Any) -> None:
    """Delete a VM and its boot disk, with all the files on it."""
    with gce_session(vm, as_json, yes) as session:
        if dry_run:
            session.commands.preview(_role_variables(vm, flags), "delete")
        else:
            existed = session.commands.delete(_role_variables(vm, flags))
            session.say(f"Deleted {vm}." if existed else f"{vm} was gone already, and is now forgotten.")


@command.command("list")
@combined(place_options, as_json_option)
def list_vms(project: str | None, zone: str | None, as_json: bool) -> None:
    """List dlstack's VMs, and say which machines and disks are billing."""
    with gce_session("", as_json) as session:
        session.commands.list_vms(project, zone)


@command.command("ssh")
@vm_argument
@click.argument("words", nargs=-1, metavar="[-- COMMAND...]", type=click.UNPROCESSED)
@click.option("-L", "forwards", multiple=True, metavar="PORT:HOST:PORT", help="Forward a local port, as ssh does.")
@combined(place_options, access_options)
def ssh(vm: str, words: Names, forwards: Names, **flags: Any) -> None:
    """Log in to a VM, or run a command there. As with ssh, the VM's shell reads the command."""
    with gce_session(vm, as_json=False) as session:
        arguments = session.commands.ssh_arguments(_role_variables(vm, flags))
        screen().show(list(report.warning_lines(session.commands.host)), trouble=True)
        os.execvp("ssh", ["ssh", *(f"-L{ports}" for ports in forwards), *arguments, *words])


def _role_variables(vm: str, flags: Mapping[str, Any]) -> dict[str, Any]:
    """Return the gce_vm_* variables for the VM's name and for those of its flags that were given."""
    variables: dict[str, Any] = {"gce_vm_name": vm}
    for name in _VM_FLAGS:
        if (value := flags.get(name)) is not None:
            variables[f"gce_vm_{name}"] = list(value) if isinstance(value, tuple) else value
    return variables
