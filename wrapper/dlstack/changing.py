"""What the commands `add` and `drop` share."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterator
from typing import Any, NoReturn

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

from . import verbs
from .options import HostFlags, Names, administrator_options, check_timeout, combined, host_options, variables_from
from .output import fleet, report
from .output.exit import conclude
from .output.lines import Line

change_options = combined(
    click.option("--check", is_flag=True, help="Change nothing, and say what would change."),
    click.option("--no-verify", is_flag=True, help="Skip the checks."),
    check_timeout,
    administrator_options,
    host_options,
)


def change(
    name: str, add: Names, drop: Names, check: bool, no_verify: bool, host_flags: HostFlags, as_json: bool, **flags: Any
) -> NoReturn:
    def act() -> api.Outcome:
        variables = variables_from(flags) | ({"dlstack_verify": False} if no_verify else {})
        return verbs.change(name, add, drop, variables, host_flags.hosts(), check)

    def lines(host: api.HostOutcome) -> Iterator[Line]:
        yield from report.change_lines(host, check)
        current = host.stacks[0]["path"]
        is_inside = os.path.dirname(os.environ.get("DLSTACK_PREFIX", "")) == os.path.dirname(current)
        if host.switched and is_inside and f"{current}/bin" not in os.get_exec_path():
            yield f"This shell keeps the stack as it was. To follow it: source {shlex.quote(f'{current}/bin/activate')}"

    conclude(act, lines, as_json, summary=lambda hosts: fleet.run_summary(hosts, check))
