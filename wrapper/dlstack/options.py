"""The flags that commands share, and the public variables that they become."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

from .hosts import Hosts
from .output.terminal import screen

Names = tuple[str, ...]
Command = TypeVar("Command", bound=Callable[..., Any])
Completer = Callable[[click.Context, click.Parameter, str], list[str]]


class HostFlags(NamedTuple):
    """The flags that choose hosts, as they were typed."""

    addresses: Names
    inventories: Names
    limit: str | None
    forks: int | None

    def hosts(self) -> Hosts:
        """Return the hosts, or raise BadInput. A command calls it where it reports such errors."""
        return Hosts(*self)


def completer(choices: Callable[[], Iterable[str]]) -> Completer:
    """Return a function that completes a word in the shell. `choices` is called only then."""
    return lambda _context, _parameter, typed: [word for word in choices() if word.lower().startswith(typed.lower())]


def combined(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """Return one decorator that stands for these, in the order in which they would be written."""

    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def _from_catalog(kind: str) -> Completer:
    return completer(lambda: api.catalog_names()[kind])


def _gpu_names() -> list[str]:
    return ["none", *(name.replace(" ", "") for name in api.catalog_names()["gpu"])]


def _gather_host_flags(command: Callable[..., Any]) -> Callable[..., Any]:
    """Hand the command the four flags that choose hosts as one argument, `host_flags`."""

    @functools.wraps(command)
    def gathered(hosts: Names, inventories: Names, limit: str | None, forks: int | None, **others: Any) -> Any:
        return command(host_flags=HostFlags(hosts, inventories, limit, forks), **others)

    return gathered


stack_names = completer(api.installed_versions)
vm_names = completer(api.vm_names)

catalog_option = click.option(
    "--catalog", multiple=True, envvar="DLSTACK_CATALOG", type=click.Path(), help="Add your own catalog file."
)
gpu_options = combined(
    click.option(
        "--gpu",
        multiple=True,
        metavar="NAME",
        help="Declare a GPU (T4, 'RTX 4090', sm_86), or none. Repeat it for a host with several kinds.",
        shell_complete=completer(_gpu_names),
    ),
    catalog_option,
)
request_options = combined(
    click.argument("specs", nargs=-1, metavar="[SPEC]...", shell_complete=_from_catalog("spec")),
    click.option("-f", "--file", type=click.Path(path_type=Path), help="Read the request from a dlstack.yml."),
    click.option("--with", multiple=True, metavar="REQUIREMENT", help="Add an ordinary package to the stack."),
    click.option("-r", "--requirements", multiple=True, type=click.Path(), help="Add a requirements file's packages."),
    click.option(
        "--from",
        type=click.Path(),
        help="Take the whole request from a project: its folder, its git address, or one of its lists of packages.",
    ),
    click.option("--without", multiple=True, metavar="NAME", help="Leave out a package that -r or --from lists."),
    click.option(
        "--as-of", metavar="DATE|latest", help="Take no release after this day. A project's folder has its own date."
    ),
    click.option("--port", is_flag=True, help="Move a project's framework to the oldest release that fits the host."),
    click.option("--conda", multiple=True, metavar="PACKAGE", help="Add a package from conda-forge, such as ffmpeg."),
    click.option("--import", multiple=True, metavar="MODULE", help="Check that this module can be imported."),
    click.option("--smoke", metavar="COMMAND", help="Check that this command succeeds, in the project's folder."),
    click.option("--shared", is_flag=True, help="Put the stack in /opt/dlstack, for every user. Building needs root."),
    click.option("--name", metavar="NAME", help="Name the stack. By default it is named after its project or SPECs."),
    click.option(
        "--source",
        type=click.Choice(api.STACK_SOURCES, case_sensitive=False),
        help="Take the framework only from this source, where it has several.",
    ),
    click.option(
        "--profile",
        metavar="NAME",
        help="The kind of host, which decides the default stack and system layers.",
        shell_complete=_from_catalog("profile"),
    ),
    click.option(
        "--system",
        multiple=True,
        metavar="SPEC",
        help=f"Add or change a system layer: {api.listed(api.LAYER_KINDS, 'or')}. Needs root.",
        shell_complete=completer(lambda: api.LAYER_KINDS),
    ),
    click.option(
        "--system-source",
        multiple=True,
        metavar="[LAYER=]SOURCE",
        help=f"Take one system layer, or all, from this source: {api.listed(api.SYSTEM_SOURCES, 'or')}.",
        shell_complete=completer(lambda: api.SYSTEM_SOURCES),
    ),
    click.option("--adopt", is_flag=True, help="Pin and look after the driver that is there, without reinstalling it."),
    click.option("--desktop", is_flag=True, help="Give the driver the OpenGL, Vulkan and X libraries too."),
    click.option("--wait", is_flag=True, help="Let running GPU jobs end before the driver changes."),
    click.option("--no-stack", "skip_stacks", is_flag=True, help="Leave out the stacks, and take only system layers."),
    click.option("--system-upgrade", is_flag=True, help="Upgrade the host's packages first."),
    click.option("--files", type=click.Path(), metavar="DIR", help="A folder of installers that you downloaded."),
    click.option("--nvidia-url", metavar="URL", help="A mirror of NVIDIA's download sites."),
    gpu_options,
    click.option(
        "--os", metavar="ID", help="Declare the OS (debian9, ubuntu24.04, colab).", shell_complete=_from_catalog("os")
    ),
    click.option("--driver", metavar="VERSION", help="Declare a driver that is installed and must not change."),
    click.option("--upgrade", is_flag=True, help="Move to the newest versions that fit."),
    click.option("--force", is_flag=True, help="Override a rule that refuses the request."),
)
lock_file_options = combined(
    click.option("--locked", is_flag=True, help="Use exactly the packages in ./dlstack.lock."),
    click.option("--lock", type=click.Path(), help="Use exactly the packages in this lock."),
)
lock_options = combined(
    lock_file_options,
    click.option("--bundle", type=click.Path(), help="Take the lock and all its packages from this bundle."),
)
as_json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
host_options = combined(
    click.option("--host", "hosts", multiple=True, metavar="USER@ADDRESS[:PORT]", help="Work on this host, over SSH."),
    click.option(
        "-i", "--inventory", "inventories", multiple=True, type=click.Path(), help="Work on an inventory's hosts."
    ),
    click.option("--limit", metavar="PATTERN", help="Work only on the hosts that match this Ansible pattern."),
    click.option("--forks", type=click.IntRange(1), metavar="N", help="Work on N hosts at once."),
    as_json_option,
    _gather_host_flags,
)
ask_become_pass = click.option("-K", "--ask-become-pass", is_flag=True, help="Ask for the password that sudo wants.")
shared_stack = click.option("--shared", is_flag=True, help="Take the shared stack, though you have one of its name.")
administrator_options = combined(
    click.option("--shared", is_flag=True, help="Work on the shared stacks, as root."), ask_become_pass
)
require_gpu = click.option("--require-gpu", is_flag=True, help="Count a skipped GPU check as a failure.")
check_timeout = click.option(
    "--check-timeout",
    type=click.IntRange(1, 999_999),
    metavar="SECONDS",
    help="Give a check up after this long. By default 900.",
)
accept_eula = click.option("--accept-eula", is_flag=True, help="Accept NVIDIA's licence where its installer is needed.")


def variables_from(flags: Mapping[str, Any]) -> dict[str, Any]:
    """Return the dlstack_* variable of each flag that was given, and those of the request file. Under -K, it asks."""
    given = {
        f"dlstack_{name}": list(value) if isinstance(value, tuple) else value
        for name, value in flags.items()
        if name not in ("file", "ask_become_pass") and value not in (None, False, ())
    }
    variables = {**screen().variables, **api.request_variables(given, flags.get("file"))}
    if flags.get("ask_become_pass"):
        variables["ansible_become_password"] = click.prompt("Password for sudo", hide_input=True, err=True)
    return variables
