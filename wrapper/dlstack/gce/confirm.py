"""`dlstack gce create`, up to the user's yes."""

from __future__ import annotations

import shlex
import shutil
import sys
from collections.abc import Iterator

import click

from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.cache import Cache
from ansible_collections.dlstack.gpu.plugins.plugin_utils.catalog.lookup import declared_distribution
from ansible_collections.dlstack.gpu.plugins.plugin_utils.gce.gcloud import Gcloud, configured
from ansible_collections.dlstack.gpu.plugins.plugin_utils.gce.keys import login_name
from ansible_collections.dlstack.gpu.plugins.plugin_utils.gce.options import duration
from ansible_collections.dlstack.gpu.plugins.plugin_utils.gce.order import Order
from ansible_collections.dlstack.gpu.plugins.plugin_utils.gce.vm import DEFAULT_REGION, Vm, region_of
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.request import parse_request
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput, DlstackError, Refusal, listed
from ansible_collections.dlstack.gpu.plugins.plugin_utils.resolver.lock import with_lock
from ansible_collections.dlstack.gpu.plugins.plugin_utils.resolver.tools import ControllerTools

from ..output import report
from ..output.downloads import downloading_steps
from ..output.terminal import screen
from .session import GceSession


def order_lines(order: Order, project: str | None, zone: str) -> Iterator[str]:
    options, plan = order.options, order.plan
    limit = f"itself {duration(order.stop_after)} after each start" if order.stop_after else "only when you stop it"
    elsewhere = f", or else another zone of {region_of(zone)}" if zone != region_of(zone) else ", in any of its zones"
    system = {**({"driver": plan["driver"]["version"]} if plan["driver"]["version"] else {}), **plan["system"]}
    rows = [
        ("Machine", f"{order.machine_type}, {f'{order.count} x {order.offer.name}' if order.count else 'no GPU'}"),
        ("Price", "Spot: cheaper, and Google may stop it at any time" if options.spot else "on demand"),
        ("Where", f"{project or 'your project'}, {zone}{elsewhere}"),
        ("Disk", f"{options.disk_gb} GB {order.disk_type}, from {order.image.name}"),
        ("Stops", f"{limit} (--stop-after); its disk bills until you delete it"),
        ("System", report.versions(system)),
        *(("Stack", f"{stack['name']}: {report.versions(stack['versions'])}") for stack in plan["stacks"]),
    ]
    yield click.style(f"The VM {options.name}:", bold=True)
    yield from (f"  {title:8} {text}" for title, text in rows if text)
    yield from order.notes
    yield from (f"WARNING: --force overrode the rule {row['rule']}. {row['reason']}" for row in plan["forced"])


def dry_run(session: GceSession, order: Order) -> None:
    options = order.options
    asks = not (options.project and options.zone) and shutil.which("gcloud")
    project, zone = configured() if asks else (None, None)
    gcloud, wanted = Gcloud(options.project or project), options.zone or zone or DEFAULT_REGION
    zone = wanted if wanted != region_of(wanted) else f"{wanted}-b"  # not every region has an -a
    kind, name = ("accelerator", order.offer.accelerator) if order.count else ("machine", order.machine_type)
    commands = [
        ["compute", "instances", "list"],
        ["compute", f"{kind}-types", "list", f"--filter=name={name}"],
        order.arguments(zone, f"{login_name()}:PUBLIC_KEY dlstack"),
        ["compute", "project-info", "describe"],
        ["compute", "instances", "get-guest-attributes", options.name, f"--zone={zone}", "--query-path=hostkeys/"],
    ]
    screen().show([*order_lines(order, gcloud.project, wanted), ""], trouble=True)
    session.host.plan = dict(order.plan)
    session.extra = {"order": order.as_json(), "commands": [gcloud.command(words) for words in commands]}
    if not session.as_json:
        session.say(*map(shlex.join, session.extra["commands"]))


def approve(session: GceSession, order: Order, yes: bool) -> None:
    """Everything that can be known to fail is found here, while it costs nothing."""
    _require_licences(order)
    vm = Vm(order.options)
    found = vm.existing(order)
    if found:
        session.project = vm.gcloud.project
        screen().show([f"The VM {vm.name} exists in {found.zone}, so this goes on with it."], trouble=True)
    else:
        screen().show(list(order_lines(order, vm.gcloud.project, vm.wanted_zone)), trouble=True)
        _require_packages(order)
    if not yes and not (found and found.status == "RUNNING"):
        confirm(f"{'Start' if found else 'Create'} it?")
    session.project = vm.gcloud.project


def confirm(question: str) -> None:
    try:
        agreed = click.confirm(question, err=True)
    except click.Abort:
        if sys.stdin.isatty():
            raise
        raise BadInput("\nThere is nobody to ask, so nothing was changed. To go ahead unasked, add --yes.") from None
    if not agreed:
        raise BadInput("Nothing was changed.")


def _require_licences(order: Order) -> None:
    needed = [layer["licence"] for layer in order.plan.get("layers", []) if layer["licence"]]
    needed += [f"the CUDA of {stack['name']}" for stack in order.plan["stacks"] if stack["recipe"]["runfiles"]]
    if needed and not order.request.get("dlstack_accept_eula"):
        raise BadInput(
            f"NVIDIA requires you to accept its licence, https://docs.nvidia.com/cuda/eula/, for {listed(needed)}. "
            "To accept it, add --accept-eula. No VM was created."
        )


def _require_packages(order: Order) -> None:
    """The catalog vouches for a stack, but not for the user's other packages."""
    system, _ = declared_distribution(order.image.os, parse_request(order.request).catalog)
    for stack in order.plan["stacks"]:
        if stack["recipe"]["extras"] and not stack.get("locked"):
            with downloading_steps() as show:
                show(f"Resolve the packages of {stack['name']}")
                try:
                    with_lock(stack, None, False, system.glibc, ControllerTools(Cache(None)))
                except DlstackError as error:
                    kind = Refusal if error.exit_code == Refusal.exit_code else DlstackError
                    raise kind(f"{error}\nNo VM was created.") from None
