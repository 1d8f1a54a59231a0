"""Renders outcomes as lines of text. It knows nothing about CUDA."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.catalog import SOURCES
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import explain, listed

from ..runner.outcome import HostOutcome

_COLOURS = {"passed": "green", "failed": "red", "skipped": "yellow"}
_ORIGINS = {
    "nvidia": "NVIDIA's repository",
    "distribution": "the distribution",
    "runfile": "a runfile",
    "local-deb": "a local repository",
    "tarball": "a tarball",
    "files": "your files",
    "installed": "your own installation",
}


@dataclass(frozen=True)
class Table:
    titles: Sequence[str]
    rows: Sequence[Sequence[str]]

    def __str__(self) -> str:
        rows = [[click.style(title, dim=True) for title in self.titles], *self.rows]
        widths = [max(len(click.unstyle(cell)) for cell in column) for column in zip(*rows, strict=True)]
        padded = (
            [cell + " " * (w - len(click.unstyle(cell))) for cell, w in zip(row, widths, strict=True)] for row in rows
        )
        return "\n".join(f"  {'  '.join(row)}".rstrip() for row in padded)


Line = str | Table


def plan_lines(host: HostOutcome) -> Iterator[str]:
    plan = host.plan
    yield f"{plan['os']}, {_gpus(plan)}."
    driver = plan["driver"]
    if driver["action"] != "none":
        module = f", {driver['module']} module" if driver["module"] else ""
        yield f"Driver: {driver['action']} {driver['version']}{module}."
    if plan["system"]:
        yield f"System: {versions(plan['system'])}."
    for layer in plan.get("layers", ()):
        why = f"is skipped: {layer['spec']['skipped']}" if layer["action"] == "skip" else None
        yield f"  - {_layer_name(layer)} {why or ('is to be installed' if layer['action'] == 'install' else 'stays')}."
        yield from (click.style(f"    In the way: {problem}", fg="yellow") for problem in layer["problems"])
    yield from plan["notes"]
    for stack in plan["stacks"]:
        yield from _heading(stack)
        yield from (f"  - {note}" for note in stack["notes"])
        if stack["least_driver"] and plan["gpus"]:
            yield f"  - It needs driver {stack['least_driver']} or later."
        for other in stack["fallbacks"]:
            yield f"  - If that source fails, from {SOURCES[other['source']]}: {versions(other['versions'])}."


def run_lines(host: HostOutcome, check_mode: bool = False) -> Iterator[Line]:
    plan = host.plan
    yield click.style(_headline(host), bold=True)
    yield from plan["notes"]
    yield from _system_lines(host, check_mode)
    for stack in plan["stacks"]:
        yield from _heading(stack)
        found = host.found.get(stack["name"])
        checks = [check for check in host.checks if check.get("stack") == stack["name"]]
        if stack["source"] == "notebook":
            yield "  The notebook's own: nothing was installed."
        elif found and (not host.error or stack["name"] in host.switched or found["state"] == "intact"):
            yield f"  {_what_happened(found, check_mode)}"
        elif found:
            yield "  Not installed." if found["state"] == "absent" else "  Not switched to: the stack is as it was."
        yield from _check_table(checks)
        if not found and stack["command"] and any(c["name"] == "files" and c["status"] == "failed" for c in checks):
            yield f"  To repair it: {stack['command']}"


def list_lines(host: HostOutcome) -> Iterator[str]:
    stacks = host.plan["stacks"]
    if not stacks:
        yield f"There are no stacks in {host.plan['home']}. Make one with: dlstack run"
    width = max((len(stack["name"]) for stack in stacks), default=0)
    for stack in stacks:
        yield f"{stack['name']:{width}}  {versions(stack['versions']) or 'damaged: its record is gone'}"


def warning_lines(host: HostOutcome) -> Iterator[str]:
    for row in host.plan.get("forced", []):
        yield click.style(f"WARNING: --force overrode the rule {row['rule']}. {row['reason']}", fg="red", bold=True)
    for warning in host.warnings:
        yield click.style(f"Warning: {warning}", fg="yellow")


def error_lines(error: Mapping[str, Any]) -> Iterator[str]:
    broke = error["exit_code"] == 1
    if broke and "step" in error:
        yield click.style(f"Failed at the step: {error['step']}", fg="red", bold=True)
    yield explain(dict(error))
    for finding in error.get("findings", []):
        how_sure = "Possible" if finding.get("check") else "Likely"
        yield click.style(f"{how_sure} cause: {finding['cause']}. ", bold=True) + finding.get("summary", "")
        yield "  Fix: " + finding["fix"].replace("\n", "\n       ")
    for check in dict.fromkeys(finding["check"] for finding in error.get("findings", []) if finding.get("check")):
        yield f"To tell which: {check}"
    if broke and "log" in error:
        yield f"Full log: {error['log']}"


def versions(found: Mapping[str, str]) -> str:
    return ", ".join(f"{name} {version}" for name, version in found.items())


def _gpus(plan: Mapping[str, Any]) -> str:
    if plan["gpus"]:
        return listed(f"{gpu['name']} (compute capability {gpu['capability']})" for gpu in plan["gpus"])
    if plan["described"]:
        return "no GPU (declare one with --gpu)"
    return "GPU left alone" if plan["gpu_found"] else "no NVIDIA GPU found"


def _headline(host: HostOutcome) -> str:
    plan = host.plan
    names = listed(gpu["name"] for gpu in plan["gpus"])
    if plan["gpu_found"]:
        on_gpu = {check["status"] for check in host.checks if check["device"] == "gpu"}
        verdict = (
            "failed on the GPU"
            if "failed" in on_gpu
            else "proven on the GPU"
            if on_gpu == {"passed"}
            else "not run on the GPU"
        )
        return f"Found {'the ' + names if plan['gpus'] else 'an NVIDIA GPU'}: {verdict}."
    if plan["gpus"]:
        return f"No NVIDIA GPU was found: built for the declared {names}, and not proven on a GPU."
    if not plan["stacks"] or any("cuda" in stack["versions"] for stack in plan["stacks"]):
        return "No NVIDIA GPU was found, so nothing is proven on a GPU."
    return f"No NVIDIA GPU was found, so {'these are CPU stacks' if plan['stacks'][1:] else 'this is a CPU stack'}."


def _layer_name(layer: Mapping[str, Any]) -> str:
    if layer["name"] == "upgrade":
        return "An upgrade of the host's packages"
    origin = f" from {_ORIGINS.get(layer['source'], layer['source'])}" if layer["source"] else ""
    return f"{layer['name']} {layer['version']}{origin}"


def _system_lines(host: HostOutcome, check_mode: bool) -> Iterator[Line]:
    layers = host.plan.get("layers")
    if not layers:
        return
    yield ""
    yield click.style("System", bold=True)
    for layer in layers:
        done = "installed" if layer["name"] in host.applied else "not installed"
        words = {"keep": "unchanged", "skip": "skipped", "install": "would be installed" if check_mode else done}
        yield f"  {_layer_name(layer)}: {words[layer['action']]}."
    yield from _check_table([check for check in host.checks if "layer" in check])


def _heading(stack: Mapping[str, Any]) -> Iterator[str]:
    yield ""
    yield f"{click.style(stack['name'], bold=True)}  {stack['path']}"
    yield f"  {versions(stack['versions'])}"


def _what_happened(found: Mapping[str, Any], check_mode: bool) -> str:
    if found["state"] == "intact":
        return "Unchanged."
    verb = {"absent": "installed", "outdated": "rebuilt", "damaged": "repaired"}[found["state"]]
    why = f": {found['problems'][0]}" if found["problems"] else ""
    return f"{f'Would be {verb}' if check_mode else verb.capitalize()}{why}."


def _check_table(checks: Sequence[Mapping[str, Any]]) -> Iterator[Line]:
    if not checks:
        yield "  Not checked."
        return
    yield Table(
        ("check", "CPU", "GPU"),
        [
            [
                name,
                *(
                    _cell([c["status"] for c in checks if (c["name"], c["device"]) == (name, on)])
                    for on in ("cpu", "gpu")
                ),
            ]
            for name in dict.fromkeys(check["name"] for check in checks)
        ],
    )
    for reason in dict.fromkeys(check["detail"] for check in checks if check["status"] == "skipped"):
        yield f"  Skipped: {reason}."
    failures: dict[str, list[str]] = {}
    for check in (check for check in checks if check["status"] == "failed"):
        place = f"GPU {check['gpu']}" if "gpu" in check else check["device"].upper()
        failures.setdefault(check["detail"], []).append(f"{check['name']} ({place})")
    for detail, places in failures.items():
        yield click.style(f"  {listed(places)} failed: ", fg="red") + detail.replace("\n", "\n    ")


def _cell(statuses: Sequence[str]) -> str:
    worst = next((status for status in ("failed", "skipped", "passed") if status in statuses), "")
    count = f" {statuses.count(worst)}/{len(statuses)}" if statuses[1:] else ""
    return click.style(worst + count, fg=_COLOURS[worst]) if worst else ""
