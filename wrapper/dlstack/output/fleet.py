"""Renders many hosts as a table with a row for each kind: after a run, or as `diff` finds them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

from .host_groups import grouped, names_of
from .lines import Line, Table

_FAILURES = {2: "refused", 3: "refused", 4: "reboot owed", api.INTERRUPTED: "interrupted"}
_WIDEST_NAMES = 40
_RUN_TITLES = ("host", "result", "GPU", "stacks", "checks")
_DRIFT_TITLES = ("host", "state", "driver loaded", "installed", "kernel", "toolkit", "stacks")


def run_summary(hosts: Sequence[api.HostOutcome], check_mode: bool) -> Iterator[Line]:
    yield ""
    yield from _table(_RUN_TITLES, hosts, lambda host: _run_row(host, check_mode))
    if any(host.held_back for host in hosts):
        yield "The roll-out stopped at a host that failed. Those not started are as they were."


def drift_summary(hosts: Sequence[api.HostOutcome]) -> Iterator[Line]:
    """Yield a table in which a star marks what has drifted, and then each difference."""
    yield from _table(_DRIFT_TITLES, hosts, _drift_row)
    for group in grouped((host for host in hosts if host.drift), lambda host: str(host.drift)):
        yield f"\n{names_of(group)}:"
        for row in group[0].drift:
            yield f"  * {row['subject']}: " + api.printable(row["detail"]).replace("\n", "\n    ")


def _table(
    titles: Sequence[str], hosts: Sequence[api.HostOutcome], cells: Callable[[api.HostOutcome], list[str]]
) -> Iterator[Line]:
    """Hosts whose `cells` are the same share a row. Names that would not fit in it follow the table."""
    rows, too_long = [], []
    for group in grouped(hosts, lambda host: (*cells(host), str(host.drift))):
        names = names_of(group)
        if len(group) > 1 and len(names) > _WIDEST_NAMES:
            short = f"{group[0].name} and {len(group) - 1} more"
            too_long.append(f"{short}: {names}")
            names = short
        rows.append([names, *cells(group[0])])
    yield Table(titles, rows)
    yield from too_long


def _result(host: api.HostOutcome, check_mode: bool = False) -> str:
    if host.error:
        word = "unreachable" if host.error.get("unreachable") else _FAILURES.get(host.exit_code, "failed")
        return click.style(word, fg="red")
    if host.held_back:
        return click.style("not started", fg="yellow")
    if not host.changed:
        return "unchanged"
    return "would change" if check_mode else "changed"


def _run_row(host: api.HostOutcome, check_mode: bool) -> list[str]:
    counts: Counter[str] = Counter(check["status"] for check in host.checks)
    return [
        _result(host, check_mode),
        _gpus(host),
        ", ".join(map(_stack_after_a_run, host.stacks)),
        ", ".join(f"{counts[status]} {status}" for status in ("failed", "passed", "skipped") if counts[status]),
    ]


def _stack_after_a_run(stack: api.Stack) -> str:
    return _short_stack(stack["name"], stack["versions"]) + (" unproven" if stack["proven"] is False else "")


def _gpus(host: api.HostOutcome) -> str:
    if not host.plan:
        return ""
    names = ", ".join(gpu["name"] for gpu in host.plan["gpus"])
    if not names:
        return "none"
    return names if host.plan["gpu_found"] else f"{names} (declared)"


def _drift_row(host: api.HostOutcome) -> list[str]:
    state = host.state
    if not state:
        return [_result(host), "", "", "", "", ""]
    drifted = {row["subject"] for row in host.drift}

    def marked(text: str | None, *subjects: str) -> str:
        text = text or "-"
        return text if drifted.isdisjoint(subjects) else click.style(f"{text} *", fg="yellow")

    installed = state["stacks"]
    # A host that refused the request has no plan.
    names = [stack["name"] for stack in host.stacks] if host.plan else list(installed)
    stacks = [
        marked(_short_stack(name, installed[name]) if name in installed else f"no {name}", f"stack {name}")
        for name in names
    ]
    toolkit_layers = [name for name, kind in api.LAYER_KINDS.items() if kind.in_toolkit]
    return [
        click.style("drift", fg="yellow") if drifted else click.style("matches", fg="green"),
        state["driver_loaded"] or "-",
        marked(state["driver_installed"], "driver"),
        state["kernel"],
        marked(", ".join(state["toolkits"]), *toolkit_layers),
        ", ".join(stacks),
    ]


def _short_stack(name: str, versions: Mapping[str, str]) -> str:
    """Return a stack's name, with the versions of only its frameworks and its CUDA."""
    shown = {key: versions[key] for key in (*api.catalog_names()["framework"], "cuda") if key in versions}
    return f"{name} ({api.summary.versions_text(shown)})" if shown else name
