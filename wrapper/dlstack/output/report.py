"""Renders one host's outcome as lines of text."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

from .lines import Line, Table

# The worst status comes first.
_COLOURS = {"failed": "red", "skipped": "yellow", "passed": "green"}
_DONE_TO_A_LAYER = {"install": "installed", "adopt": "adopted", "remove": "removed"}
_DONE_TO_A_STACK = {"absent": "installed", "outdated": "rebuilt", "damaged": "repaired"}


def plan_lines(host: api.HostOutcome) -> Iterator[str]:
    return api.summary.plan_lines(host.plan, click.style)


def run_lines(host: api.HostOutcome, check_mode: bool = False) -> Iterator[Line]:
    """Yield what happened to each layer and stack, and what their checks found."""
    yield click.style(_headline(host), bold=True)
    yield from host.plan["notes"]
    if host.plan["layers"]:
        yield ""
        yield click.style("System", bold=True)
        for layer in host.plan["layers"]:
            yield f"  {api.summary.layer_title(layer)}: {_layer_result(layer, host, check_mode)}."
        yield from _check_table([check for check in host.checks if "layer" in check])
    for stack in host.stacks:
        if not stack.get("hidden"):
            yield from _stack_lines(stack, host, check_mode)


def change_lines(host: api.HostOutcome, check_mode: bool) -> Iterator[Line]:
    """Yield the packages that `add` or `drop` changed, and what the checks found."""
    yield from host.plan["notes"]
    for stack in host.stacks:
        name, found = stack["name"], host.found.get(stack["name"])
        is_done = name in host.switched
        if found and found["state"] == "intact":
            yield f"{name} is unchanged: it already is as asked."
        elif is_done or check_mode:
            yield click.style(f"{name} {'is changed' if is_done else 'would change'}:", bold=True)
            changes = [_package_change(change) for change in stack.get("package_changes", ())]
            if found and found["state"] == "damaged":
                changes.append(f"  {api.printable(_stack_result(found, False, check_mode))}")
            yield from changes or ["  only its request"]
        else:
            yield click.style(f"{name} is as it was.", bold=True)
        if host.checks or is_done:
            yield from _check_table(host.checks)
        if stack["proven"] is False and is_done:
            yield click.style(f"  {api.summary.unproven(name)}", fg="yellow")


def _package_change(change: Mapping[str, Any]) -> str:
    if change["from"] and change["to"]:
        return f"  ~ {change['name']} {change['from']} -> {change['to']}"
    return f"  {'+' if change['to'] else '-'} {change['name']} {change['to'] or change['from']}"


def list_lines(host: api.HostOutcome) -> Iterator[str]:
    if not host.stacks:
        yield f"There are no stacks in {host.plan['home']}. Make one with: dlstack run"
    width = max((len(stack["name"]) for stack in host.stacks), default=0)
    for stack in host.stacks:
        versions = api.summary.versions_text(stack["versions"])
        remark = click.style("  (unproven)", fg="yellow") if stack["proven"] is False else ""
        overlay = stack.get("overlay")
        if not versions and not overlay:
            versions = "damaged: its record is gone"
        yield f"{stack['name']:{width}}  " + "  ".join(filter(None, [versions, _kind(stack)])) + remark
        if overlay and overlay["needs_rebuild"]:
            advice = f"It needs rebuilding: {overlay['needs_rebuild']}. This keeps your packages: {overlay['command']}"
            yield click.style(f"{'':{width}}  {advice}", fg="yellow")


def _kind(stack: api.Stack) -> str:
    """Return a remark on anything but a stack of the user's own."""
    overlay = stack.get("overlay")
    words = [f"overlay on {overlay['stack']}"] if overlay else ["shared"] if stack.get("shared") else []
    if stack.get("hidden"):
        words.append("hidden by the one above of this name")
    return f"({', '.join(words)})" if words else ""


def user_file_lines(host: api.HostOutcome) -> list[str]:
    """Return the sentences that name the user's files in stacks, and say what became of them."""
    is_preview = any(item["fate"] is None and item["stack"] in host.found for item in host.user_files)
    return api.user_file_lines(host.user_files, before_a_rebuild=is_preview) if host.user_files else []


def warning_lines(host: api.HostOutcome) -> Iterator[str]:
    for row in host.plan.get("forced", []):
        yield click.style(f"WARNING: --force overrode the rule {row['rule']}. {row['reason']}", fg="red", bold=True)
    for warning in host.warnings:
        yield click.style(f"Warning: {api.printable(warning)}", fg="yellow")


def error_lines(error: api.Failure) -> Iterator[str]:
    """Yield a failure and its likely causes. The step and the log matter only where something broke."""
    broke = error["exit_code"] == 1
    if broke and "step" in error:
        yield click.style(f"Failed at the step: {error['step']}", fg="red", bold=True)
    yield api.explain(dict(error))
    findings = error.get("findings", [])
    for finding in findings:
        how_sure = "Possible" if finding["check"] else "Likely"
        yield click.style(f"{how_sure} cause: {finding['cause']}. ", bold=True) + finding["summary"]
        yield "  Fix: " + finding["fix"].replace("\n", "\n       ")
    for command in dict.fromkeys(finding["check"] for finding in findings if finding["check"]):
        yield f"To tell which: {command}"
    if broke and "log" in error:
        yield f"Full log: {error['log']}"


def device_of(check: api.Check) -> str:
    """Return where a check ran, such as "CPU" or "GPU 1"."""
    return f"GPU {check['gpu']}" if "gpu" in check else check["device"].upper()


def _headline(host: api.HostOutcome) -> str:
    """Return the sentence that says whether anything was proven on a GPU."""
    gpus = host.plan["gpus"]
    names = api.listed(gpu["name"] for gpu in gpus)
    if unusable := host.plan["unusable"]:
        return f"Nothing is proven on a GPU, as {api.printable(unusable)}."
    if host.plan["gpu_found"]:
        usable = host.plan["usable_gpus"]
        found = f"the {api.listed(gpu['name'] for gpu in usable)}" if usable else "an NVIDIA GPU"
        return f"Found {found}: {_gpu_verdict(host.checks)}."
    if gpus:
        return f"No NVIDIA GPU was found: built for the declared {names}, and not proven on a GPU."
    if not host.stacks or any("cuda" in stack["versions"] for stack in host.stacks):
        return "No NVIDIA GPU was found, so nothing is proven on a GPU."
    if sum(not stack.get("hidden") for stack in host.stacks) > 1:
        return "No NVIDIA GPU was found, so these are CPU stacks."
    return "No NVIDIA GPU was found, so this is a CPU stack."


def _gpu_verdict(checks: Sequence[api.Check]) -> str:
    on_gpus = [check for check in checks if check["device"] == "gpu"]
    if any(check["status"] == "failed" for check in on_gpus):
        return "failed on the GPU"
    if busy := next((check for check in on_gpus if check.get("unproven")), None):
        return f"not proven, as {api.printable(busy['detail'])}"
    # Only a check that computed names its GPU. One that was skipped on all of them at once names none.
    computed = any(check["status"] == "passed" and "gpu" in check for check in on_gpus)
    left_undone = any(check["status"] == "skipped" and "gpu" not in check for check in on_gpus)
    return "proven on the GPU" if computed and not left_undone else "not run on the GPU"


def _layer_result(layer: api.Layer, host: api.HostOutcome, check_mode: bool) -> str:
    if layer["action"] == "keep":
        return "unchanged"
    if layer["action"] == "skip":
        return "skipped"
    done = _DONE_TO_A_LAYER[layer["action"]]
    if check_mode:
        return f"would be {done}"
    return done if layer["name"] in host.applied else f"not {done}"


def _stack_lines(stack: api.Stack, host: api.HostOutcome, check_mode: bool) -> Iterator[Line]:
    yield from api.summary.stack_heading(stack, click.style)
    found = host.found.get(stack["name"])
    if found:
        yield from api.summary.project_lines(stack, in_full=False)
    if stack["source"] == "notebook":
        yield "  The notebook's own: nothing was installed."
    elif found:
        cut_short = bool(host.error) and stack["name"] not in host.switched
        if found["state"] == "intact" and stack["kernel_is_lost"] and not host.error:
            found = {**found, "state": "damaged", "problems": [api.LOST_KERNEL]}
        yield f"  {api.printable(_stack_result(found, cut_short, check_mode))}"
    checks = [check for check in host.checks if check.get("stack") == stack["name"]]
    yield from _check_table(checks)
    is_damaged = any(check["name"] == "files" and check["status"] == "failed" for check in checks)
    is_installed = not found or found["state"] == "intact" or stack["name"] in host.switched
    if (is_damaged or stack["kernel_is_lost"]) and not found and stack["command"]:
        yield f"  To repair it: {api.printable(stack['command'])}"
    elif stack["proven"] is False and is_installed and stack["source"] != "notebook" and "overlay" not in stack:
        yield click.style(f"  {api.summary.unproven(stack['name'])}", fg="yellow")


def _stack_result(found: api.Inspection, cut_short: bool, check_mode: bool) -> str:
    if found["state"] == "intact":
        return "Unchanged."
    if cut_short:
        return "Not installed." if found["state"] == "absent" else "Not switched to: the stack is as it was."
    done = _DONE_TO_A_STACK[found["state"]]
    result = f"Would be {done}" if check_mode else done.capitalize()
    return f"{result}: {found['problems'][0]}." if found["problems"] else f"{result}."


def _check_table(checks: Sequence[api.Check]) -> Iterator[Line]:
    """Yield a table with a row for each check, and then why any were skipped or failed."""
    if not checks:
        yield "  Not checked."
        return
    names = dict.fromkeys(check["name"] for check in checks)
    rows = [[name, _status_cell(checks, name, "cpu"), _status_cell(checks, name, "gpu")] for name in names]
    yield Table(("check", "CPU", "GPU"), rows)
    for reason in dict.fromkeys(check["detail"] for check in checks if check["status"] == "skipped"):
        yield f"  Skipped: {api.printable(reason)}."
    for remark in (remark for check in checks for remark in check.get("remarks", ())):
        yield f"  Not proven: {api.printable(remark)}."
    failures: dict[str, list[str]] = {}
    for check in checks:
        if check["status"] == "failed":
            failures.setdefault(check["detail"], []).append(f"{check['name']} ({device_of(check)})")
    for detail, places in failures.items():
        yield click.style(f"  {api.listed(places)} failed: ", fg="red") + api.printable(detail).replace("\n", "\n    ")


def _status_cell(checks: Sequence[api.Check], name: str, device: str) -> str:
    """Return the worst status of a check on a kind of device and, for several GPUs, how many have it."""
    statuses: list[str] = [check["status"] for check in checks if check["name"] == name and check["device"] == device]
    if not statuses:
        return ""
    worst = next(status for status in _COLOURS if status in statuses)
    text = f"{worst} {statuses.count(worst)}/{len(statuses)}" if len(statuses) > 1 else worst
    return click.style(text, fg=_COLOURS[worst])
