"""The flags that commands share, and the public variables that they become."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import click

from ansible_collections.dlstack.gpu.plugins.module_utils.facts import probe
from ansible_collections.dlstack.gpu.plugins.plugin_utils.catalog.load import load_catalog
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.request_file import read_request_file
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.specs import STACK_NAMES, SYSTEM_NAMES, parse_specs
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.stacks import (
    STACK_SOURCES,
    spec_texts,
)
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.system import SYSTEM_SOURCES
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput, listed
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.values import texts

from . import fleet
from .output.terminal import screen

Names = tuple[str, ...]
Command = TypeVar("Command", bound=Callable[..., Any])


def local_home() -> str:
    return os.path.abspath(os.path.expanduser(probe.default_home()))


def completer(choices: Callable[[], Iterable[str]]) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    return lambda _context, _parameter, typed: [word for word in choices() if word.lower().startswith(typed.lower())]


def combined(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


stack_names = completer(lambda: probe.stacks(local_home()))

gpu_options = combined(
    click.option(
        "--gpu",
        multiple=True,
        metavar="NAME",
        help="Declare a GPU (T4, 'RTX 4090', sm_86), or none. Repeat for a mixed host.",
        shell_complete=completer(lambda: ["none", *(name.replace(" ", "") for name in load_catalog().gpus)]),
    ),
    click.option(
        "--catalog", multiple=True, envvar="DLSTACK_CATALOG", type=click.Path(), help="Add your own catalog file."
    ),
)
request_options = combined(
    click.argument("specs", nargs=-1, metavar="[SPEC]...", shell_complete=completer(lambda: STACK_NAMES)),
    click.option("-f", "--file", type=click.Path(path_type=Path), help="Read the request from a dlstack.yml."),
    click.option("--with", multiple=True, metavar="REQUIREMENT", help="Add an ordinary package to the stack."),
    click.option("-r", "--requirements", multiple=True, type=click.Path(), help="Add a requirements file's packages."),
    click.option(
        "--from", type=click.Path(), help="Take the whole request from a requirements.txt or an environment.yml."
    ),
    click.option("--name", metavar="NAME", help="Name the stack. By default its SPECs name it."),
    click.option(
        "--source", type=click.Choice(STACK_SOURCES, case_sensitive=False), help="Take torch only from there."
    ),
    click.option(
        "--profile", metavar="NAME", help="The kind of host.", shell_complete=completer(lambda: load_catalog().profiles)
    ),
    click.option(
        "--system",
        multiple=True,
        metavar="SPEC",
        help="Add or change a system layer: driver, cuda, cudnn, tensorrt or swap. Needs root.",
        shell_complete=completer(lambda: SYSTEM_NAMES),
    ),
    click.option(
        "--system-source",
        multiple=True,
        metavar="[LAYER=]SOURCE",
        help=f"Take system layers from there: {listed(SYSTEM_SOURCES[1:], 'or')}.",
        shell_complete=completer(lambda: SYSTEM_SOURCES),
    ),
    click.option("--no-stack", "skip_stacks", is_flag=True, help="Only the system layers."),
    click.option("--system-upgrade", is_flag=True, help="Upgrade the host's packages first."),
    click.option("--files", type=click.Path(), metavar="DIR", help="A folder of installers that you downloaded."),
    click.option("--nvidia-url", metavar="URL", help="A mirror of NVIDIA's download sites."),
    gpu_options,
    click.option(
        "--os",
        metavar="ID",
        help="Declare the OS (debian9, ubuntu24.04, colab).",
        shell_complete=completer(lambda: load_catalog().distributions),
    ),
    click.option("--driver", metavar="VERSION", help="Declare a driver that is there and must stay."),
    click.option("--upgrade", is_flag=True, help="Move to the newest versions that fit."),
    click.option("--force", is_flag=True, help="Override a rule that refuses the request."),
)
lock_options = combined(
    click.option("--locked", is_flag=True, help="Take exactly what ./dlstack.lock holds."),
    click.option("--lock", type=click.Path(), help="Take exactly what this lock holds."),
    click.option("--bundle", type=click.Path(), help="Take the lock and all its packages from this bundle."),
)
as_json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
host_options = combined(
    click.option("--host", "hosts", multiple=True, metavar="USER@ADDRESS[:PORT]", help="Work on this host, over SSH."),
    click.option(
        "-i", "--inventory", "inventories", multiple=True, type=click.Path(), help="Work on an inventory's hosts."
    ),
    fleet.limit,
    fleet.forks,
    as_json_option,
)
require_gpu = click.option("--require-gpu", is_flag=True, help="Count a skipped GPU check as a failure.")


def variables_from(flags: dict[str, Any]) -> dict[str, Any]:
    """Each flag that was given as its dlstack_* variable, over those of the request file."""
    file = flags.pop("file", None)
    from_file = read_request_file(file) if file else {}
    given = {
        f"dlstack_{name}": list(value) if isinstance(value, tuple) else value
        for name, value in flags.items()
        if value not in (None, False, ())
    }
    if "dlstack_skip_stacks" in given and {"dlstack_specs", "dlstack_with", "dlstack_from"} & set(given):
        raise BadInput("--no-stack cannot go with SPECs, --with or --from, which ask for a stack.")
    if "dlstack_system" in given:
        changed = {spec.name for spec in parse_specs(texts(given["dlstack_system"], "--system"), SYSTEM_NAMES)}
        earlier = parse_specs(spec_texts(from_file.get("dlstack_system"), "system"), SYSTEM_NAMES)
        given["dlstack_system"] += [str(spec) for spec in earlier if spec.name not in changed]
    return {**screen().variables, **from_file, **given}
