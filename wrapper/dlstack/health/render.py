"""Shows health reports as text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

from ..doctor.render import candidate_lines, cause_lines, fix_lines
from ..output.host_groups import names_of
from ..output.lines import Line, Table

_COLOURS = {
    **dict.fromkeys(("passed", "sound"), "green"),
    **dict.fromkeys(("warning", "unproven"), "yellow"),
    **dict.fromkeys(("failed", "faulty", "unknown"), "red"),
}
_FIGURES = {"TFLOP/s": ("load", "tflops"), "Bus GB/s": ("all-reduce", "busbw_gbps")}


def has_trouble(report: api.health.HostHealth) -> bool:
    return report["verdict"] in ("faulty", "warning", "unknown")


def host_lines(report: api.health.HostHealth, only_trouble: bool) -> Iterator[Line]:
    checks = [check for check in report["checks"] if not only_trouble or check["status"] in ("failed", "warning")]
    if report["gpus"] and not only_trouble:
        yield _gpu_table(report)
        yield ""
    if checks:
        yield _check_table(checks)
    for finding in report["findings"]:
        yield ""
        yield from cause_lines(finding, with_evidence=False)
        yield from fix_lines(finding, None if report["name"] == "localhost" else report["name"])
    yield from candidate_lines(report["findings"])
    if report["checks"]:
        yield ""
        if "stack" in report and not only_trouble:
            yield click.style(f"The burn used {report['stack']}.", dim=True)
    yield click.style(report["summary"], fg=_COLOURS.get(report["verdict"]), bold=True)


def fleet_lines(hosts: Sequence[api.HostOutcome]) -> Iterator[Line]:
    """Yield a table in which hosts with the same result share a row, and then the all-reduce across them."""
    reports = {host.name: report for host in hosts if (report := api.health.report_of(host))}
    groups: dict[tuple[str, str], list[api.HostOutcome]] = {}
    for host in (host for host in hosts if host.name in reports):
        groups.setdefault((reports[host.name]["verdict"], reports[host.name]["summary"]), []).append(host)
    has_figures = any("measured" in check for report in reports.values() for check in report["checks"])
    figures = _FIGURES if has_figures else {}
    rows = []
    for (verdict, summary), group in groups.items():
        checks = [check for host in group for check in reports[host.name]["checks"]]
        rows.append((names_of(group), _coloured(verdict), *(_span(checks, *at) for at in figures.values()), summary))
    if rows:
        yield from ("", Table(("Host", "Verdict", *figures, ""), rows))
    yield from _across([(host, check) for host in hosts for check in _checks_of(host, "fleet-all-reduce")])


def _checks_of(host: api.HostOutcome, name: str) -> list[api.health.HealthCheck]:
    report = api.health.report_of(host)
    return [check for check in report["checks"] if check["name"] == name] if report else []


def _span(checks: Sequence[api.health.HealthCheck], name: str, figure: str) -> str:
    found = [check["measured"][figure] for check in checks if check["name"] == name and "measured" in check]
    return " to ".join(dict.fromkeys(f"{value:g}" for value in (min(found), max(found)))) if found else "-"


def _across(checks: Sequence[tuple[api.HostOutcome, api.health.HealthCheck]]) -> Iterator[str]:
    taken = [check for _, check in checks if check["status"] != "skipped"]
    if checks:
        yield ""
    if taken and all(check["status"] == "passed" for check in taken):
        yield f"All-reduce of {min(taken, key=lambda check: check['measured']['busbw_gbps'])['detail']}."
    for reason in dict.fromkeys(check["reason"] for _, check in checks if "reason" in check):
        left_out = [host for host, check in checks if check.get("reason") == reason]
        yield f"Not in the all-reduce across hosts: {names_of(left_out)}, as {reason}."


def _gpu_table(report: api.health.HostHealth) -> Table:
    loads = {check.get("address"): check["measured"] for check in report["checks"] if "measured" in check}
    has_loads = any(gpu["address"] in loads for gpu in report["gpus"])
    rows = []
    for gpu in report["gpus"]:
        state, load = gpu["state"], loads.get(gpu["address"])
        heat = f"{state['temperature']} C" if state and state["temperature"] is not None else "-"
        speed = [f"{load['tflops']:g} ({load['dtype']})" if load else "-"] if has_loads else []
        verdict = _coloured(gpu["verdict"]) + (", busy" if gpu["busy"] else "" if state else ", does not answer")
        rows.append((str(gpu["index"]) if state else "-", gpu["name"], gpu["address"], heat, *speed, verdict))
    return Table(("GPU", "Model", "Address", "Heat", *(["TFLOP/s"] if has_loads else []), "Verdict"), rows)


def _check_table(checks: Sequence[api.health.HealthCheck]) -> Table:
    """GPUs with the same result share a row."""
    groups: dict[tuple[str, str, str], list[str]] = {}
    for check in checks:
        gpus = groups.setdefault((check["name"], check["status"], check["detail"]), [])
        if "address" in check:
            gpus.append(str(check.get("gpu", check["address"])))
    rows = [(name, ",".join(gpus), _coloured(status), detail) for (name, status, detail), gpus in groups.items()]
    return Table(("Check", "GPU", "Result", ""), rows)


def _coloured(word: str) -> str:
    return click.style(word, fg=_COLOURS.get(word))
