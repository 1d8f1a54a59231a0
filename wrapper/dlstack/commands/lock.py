from __future__ import annotations

import os
import shlex
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from ansible_collections.dlstack.gpu.plugins.module_utils.facts.probe import probe
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.cache import Cache
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.lock_file import NAME, dump, earlier_stacks
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.request import parse_request
from ansible_collections.dlstack.gpu.plugins.plugin_utils.locks.create import lock_content
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput
from ansible_collections.dlstack.gpu.plugins.plugin_utils.planning.plan import make_plan
from ansible_collections.dlstack.gpu.plugins.plugin_utils.resolver.tools import ControllerTools

from ..options import as_json_option, request_options, variables_from
from ..output import report
from ..output.downloads import downloading_steps
from ..output.exit import conclude
from ..runner.outcome import HostOutcome, Outcome


@click.command("lock")
@request_options
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), default=NAME, help="Write it here.")
@as_json_option
def command(output: Path, as_json: bool, **flags: Any) -> None:
    """Write down every package of a request, with hashes. With --os, for a host that need not exist yet."""

    def lines(host: HostOutcome) -> Iterable[str]:
        yield from report.plan_lines(host)
        flag = "--locked" if output == Path(NAME) else shlex.join(["--lock", str(output)])
        yield f"\nWrote {output}. To install it: dlstack run {flag}"

    conclude(lambda: _lock(variables_from(flags), output), lines, as_json, acted=False)


def _lock(variables: dict[str, Any], output: Path) -> Outcome:
    request = parse_request(variables)
    request = replace(request, os=request.os or request.profile.only_on)
    if not output.absolute().parent.is_dir():
        raise BadInput(f"There is no folder {output.parent}.")
    facts = None if request.os else probe(system=bool(request.system))
    installed = {
        name: {**r["lock"], **r} for name, r in (facts["stacks"] if facts else {}).items() if r and "lock" in r
    }
    earlier = {} if request.upgrade else {**installed, **earlier_stacks(output)}
    plan = make_plan(replace(request, kept={name: stack["choice"] for name, stack in earlier.items()}), facts)
    with downloading_steps() as show:
        show("Resolve packages")
        content, warnings = lock_content(request, plan, earlier, ControllerTools(Cache(None)))
    partial = output.with_name(f".{output.name}.{os.getpid()}")
    try:
        partial.write_text(dump(content), encoding="utf-8")
        partial.replace(output)
    finally:
        partial.unlink(missing_ok=True)
    for stack in plan["stacks"]:
        held = content["stacks"][stack["name"]]
        note = f"{len(held['conda']) + len(held['wheels'])} packages, for glibc {held['needs']['glibc']} or later."
        stack.update(versions=held["versions"], source=held["source"], fallbacks=[], notes=[note])
    outcome = Outcome()
    outcome.hosts["localhost"] = HostOutcome("localhost", plan, warnings=warnings)
    return outcome
