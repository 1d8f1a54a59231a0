"""What is special about many hosts: the flags that choose among them, and a summary with a row for each."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.catalog import FRAMEWORKS

from .output.report import Line, Table
from .runner.outcome import HostOutcome

_ARGUMENTS = "dlstack.ansible_arguments"
_FAULTS = {2: "refused", 3: "refused", 4: "reboot owed", 130: "interrupted"}


def _pass_on(context: click.Context, parameter: click.Parameter, value: object) -> None:
    if value is not None:
        context.meta.setdefault(_ARGUMENTS, []).append(f"--{parameter.name}={value}")


limit = click.option("--limit", metavar="PATTERN", expose_value=False, callback=_pass_on, help="Only these hosts.")
forks = click.option(
    "--forks",
    type=click.IntRange(1),
    metavar="N",
    expose_value=False,
    callback=_pass_on,
    help="Work on N hosts at once.",
)


def ansible_arguments() -> list[str]:
    context = click.get_current_context(silent=True)
    return list(context.meta.get(_ARGUMENTS, ())) if context else []


def result(host: HostOutcome, check_mode: bool = False) -> str:
    if host.error:
        word = "unreachable" if host.error.get("unreachable") else _FAULTS.get(host.error["exit_code"], "failed")
        return click.style(word, fg="red")
    if host.held_back:
        return click.style("not started", fg="yellow")
    return ("would change" if check_mode else "changed") if host.changed else "unchanged"


def summary(hosts: Sequence[HostOutcome], check_mode: bool) -> Iterator[Line]:
    yield ""
    yield Table(("host", "result", "GPU", "stacks", "checks"), [_row(host, check_mode) for host in hosts])
    if any(host.held_back for host in hosts):
        yield "The roll-out stopped at a host that failed. Those not started are as they were."


def short_stack(name: str, versions: Mapping[str, Any]) -> str:
    parts = [f"{key} {versions[key]}" for key in (*FRAMEWORKS, "cuda") if key in versions]
    return f"{name} ({', '.join(parts)})" if parts else name


def _row(host: HostOutcome, check_mode: bool) -> list[str]:
    plan = host.plan
    gpus = ", ".join(gpu["name"] for gpu in plan.get("gpus", ()))
    counts = Counter(check["status"] for check in host.checks)
    return [
        host.name,
        result(host, check_mode),
        (gpus + " (declared)" * (not plan["gpu_found"]) if gpus else "none") if plan else "",
        ", ".join(short_stack(stack["name"], stack["versions"]) for stack in plan.get("stacks", ())),
        ", ".join(f"{counts[status]} {status}" for status in ("failed", "passed", "skipped") if counts[status]),
    ]
